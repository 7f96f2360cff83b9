// What makes runs unfit to be compared.
#include "report/figures/Sampled.h"
#include "report/scale/Scaling.h"
#include "support/BaseName.h"
#include "support/ShortList.h"

#include <algorithm>

namespace pragmeter {
namespace {

bool sharesCores(const Report &run) {
  constexpr double mostCpuWait = 0.1;
  const std::optional<Misplacement> &found = run.usage.misplacement;
  return (found && found->kind != Misplacement::Kind::Idle) || cpuWaitShareOf(run) > mostCpuWait;
}

std::string listOf(const std::set<std::string> &names) {
  ShortList list;
  for (const std::string &name : names)
    list.add("'" + name + "'");
  return list.text();
}

/// Whether both have regions of their own, and none in common.
bool areUnrelated(const Report &one, const Report &other) {
  const auto idsOf = [](const Report &run) {
    std::set<uint64_t> ids;
    for (const Site &site : run.sites)
      if (!site.callsMpi)
        ids.insert(site.id);
    return ids;
  };
  const std::set<uint64_t> ours = idsOf(one), theirs = idsOf(other);
  return !ours.empty() && !theirs.empty() &&
         std::ranges::none_of(ours, [&](uint64_t id) { return theirs.contains(id); });
}

} // namespace

void Scaling::findCaveats() {
  const Report &first = sizes[0].typicalRun();
  std::set<std::string> programs, processors, editedFiles;
  std::map<uint64_t, const Site *> sites;
  bool unrelated = false, rebuilt = false;
  ShortList crowded;
  for (RunSize &size : sizes) {
    for (const Report &run : size.runs) {
      programs.insert(run.program);
      processors.insert(run.usage.processors.begin(), run.usage.processors.end());
      unrelated |= areUnrelated(first, run);
      rebuilt |= !run.usage.builds.empty() && !first.usage.builds.empty() &&
                 run.usage.builds != first.usage.builds;
      for (const Site &site : run.sites)
        if (const Site *known = sites.try_emplace(site.id, &site).first->second;
            known->digest && site.digest && known->digest != site.digest)
          editedFiles.emplace(baseNameOf(site.file));
      size.sharesCores |= sharesCores(run);
    }
    if (size.sharesCores)
      crowded.add(nameOf(size));
  }

  isOneProgram = programs.size() == 1 && !unrelated && editedFiles.empty() && !rebuilt;
  if (programs.size() > 1)
    warnings.push_back("these are runs of different programs: " + listOf(programs));
  else if (unrelated)
    warnings.emplace_back("these are runs of different programs: they have no region in common");
  else if (!editedFiles.empty())
    warnings.push_back("these are runs of different programs: the source of " +
                       listOf(editedFiles) + " differs");
  else if (rebuilt)
    warnings.emplace_back("these are runs of different builds: the compilers or flags differ");
  if (processors.size() > 1)
    warnings.push_back("the runs had different processors: " + listOf(processors));
  if (crowded.size())
    warnings.push_back("the runs with " + crowded.text() +
                       " shared cores, so their times do not show how the program scales");
  if (std::ranges::any_of(sizes, [](const RunSize &size) { return size.runs.size() == 1; }))
    notes.emplace_back("for intervals, repeat the run of each size three times or more");
}

} // namespace pragmeter
