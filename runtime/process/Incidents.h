// What went wrong is only counted when it happens, and put into words for the report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

enum class Incident {
  Abandoned,
  UnmatchedStop,
  TooDeep,
  TooManyPaths,
  OutOfMemory,
  UnknownAbi,
  WorkOutsideRegion,
  CountersLost,
  TooManyTaskKinds,
  CountedCodeCameLate,
  Count
};

void record(Incident incident, uint64_t times = 1);
uint64_t timesRecorded(Incident incident);
void forgetIncidents();
std::vector<std::string> describeIncidents();

} // namespace pragmeter
