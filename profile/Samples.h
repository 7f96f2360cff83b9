// Where in the code a process's threads were found, and where they were not running.
#pragma once

#include "support/JsonWriter.h"

#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

/// What is unknown is empty, or 0.
struct Place {
  std::string module;   ///< A file's base name.
  std::string function; ///< As the symbol table has it.
  std::string inlined;  ///< The innermost function that was inlined there.
  std::string file;
  uint32_t line = 0;

  auto operator<=>(const Place &) const = default;
};

/// The module of samples that were never taken, because a thread ran while nobody watched it.
constexpr std::string_view unwatchedName = "[not watched]";

struct PlaceCount {
  uint32_t place = 0; ///< Index into the profile's or the report's places.
  uint64_t count = 0;
};

/// What the system did for a region, summed over threads.
template <typename Number> struct SystemCostsOf {
  Number blockedNanoseconds = 0;
  Number cpuWaitNanoseconds = 0;
  Number kernelNanoseconds = 0;
  Number grownBytes = 0; ///< The rise of the process's peak resident size.

  void add(const auto &more) {
    blockedNanoseconds += more.blockedNanoseconds;
    cpuWaitNanoseconds += more.cpuWaitNanoseconds;
    kernelNanoseconds += more.kernelNanoseconds;
    grownBytes += more.grownBytes;
  }
};
using SystemCosts = SystemCostsOf<uint64_t>;

struct PathSamples {
  int32_t path = 0; ///< Index into Profile::paths, or -1 for what lay outside every region.
  /// The part of its threads' time, with nested regions, in which nobody watched them.
  uint64_t unseenNanoseconds = 0;
  // Without nested regions.
  SystemCosts costs;
  std::vector<PlaceCount> counts;
};

struct Samples {
  uint64_t periodNanoseconds = 0;
  std::string programModule;
  std::vector<Place> places;
  std::vector<PathSamples> paths; ///< Those of which there is anything to say.
};

void writeSamples(JsonWriter &json, const Samples &samples);

} // namespace pragmeter
