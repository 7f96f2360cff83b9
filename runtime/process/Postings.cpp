#include "runtime/process/Postings.h"

namespace pragmeter {

std::string namesOf(std::span<const Event> events, uint64_t selected) {
  std::string names;
  for (size_t event = 0; event < events.size(); ++event)
    if (selected >> event & 1)
      names += (names.empty() ? "" : ", ") + events[event].name;
  return names;
}

std::vector<std::string> describeSharedFaults(const CounterFaults &faults,
                                              std::span<const Event> events) {
  const std::pair<uint64_t, const char *> causes[] = {
      {faults.unreadable, "it is unknown in regions that were open once it could not be read; its "
                          "library may have withdrawn it"},
      {faults.wentDown, "it went down, so it is a gauge and no count; end its name in @max for its "
                        "highest reading"},
      {faults.fractional, "its values are not whole numbers; count an integer form of it"},
      {faults.neverRegistered,
       "no library registered it; check its name, which is sde:::LIBRARY::EVENT"}};
  std::vector<std::string> notes;
  for (const auto &[affected, cause] : causes)
    if (affected)
      notes.push_back(namesOf(events, affected) + ": " + cause);
  return notes;
}

} // namespace pragmeter
