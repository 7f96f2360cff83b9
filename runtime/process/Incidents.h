// What went wrong is only counted when it happens, and put into words for the report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

struct Board;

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
  FirstInHandler,
  UnmatchedEnd,
  LeftOpen,
  EndedInside,
  Nameless,
  NameTooLong,
  TooManyNames,
  AlreadyMeasured,
  Count
};

void record(Incident incident, uint64_t times = 1);
std::vector<std::string> describeIncidents(const Board &board);

} // namespace pragmeter
