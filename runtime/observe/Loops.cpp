#include "runtime/observe/Loops.h"

#include "report/figures/Sampled.h"
#include "runtime/observe/Companion.h"
#include "runtime/process/Process.h"

#include <bit>

namespace pragmeter {

uint64_t registerNanoseconds() {
#ifdef __x86_64__
  // Such samples are large, and more of them would flood the ring.
  const uint64_t period = settings().hotspotNanoseconds;
  if (std::popcount(job().rank.value_or(0)) <= 1)
    return period >= 1'000'000 ? period : Settings().hotspotNanoseconds;
#endif
  return 0;
}

std::shared_ptr<const HotCode> analyseLoops(const RawSamples &raw, const Profile &profile,
                                            uint64_t patienceNanoseconds) {
  if (raw.glimpses.size() < fewestSamples / 2)
    return nullptr;
  std::map<const Module *, uint32_t> numbers;
  std::vector<const Module *> modules;
  std::string samples;
  for (const Glimpse &glimpse : raw.glimpses) {
    const Module *module = glimpse.address.module;
    samples += glimpse.path == noParent ? "-1" : std::to_string(profile.paths[glimpse.path].site);
    for (const uint64_t number :
         {uint64_t(glimpse.thread), glimpse.number,
          uint64_t(intern(numbers, module, modules, module)), glimpse.address.offset})
      (samples += ' ') += std::to_string(number);
    for (const uint64_t value : glimpse.registers)
      (samples += ' ') += std::to_string(value);
    samples += '\n';
  }
  std::string question = std::to_string(modules.size()) + '\0';
  for (const Module *module : modules)
    question += fieldsOf(module->isIntact() ? *module : unwatchedModule()) +
                (module->name == raw.samples.programModule ? '1' : '0') + '\0';
  std::optional<HotCode> code =
      unpackHotCode(askCompanion("loops", question + samples, patienceNanoseconds));
  if (!code)
    return nullptr;
  code->periodNanoseconds = double(registerNanoseconds());
  return std::make_shared<HotCode>(std::move(*code));
}

} // namespace pragmeter
