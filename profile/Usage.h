// What made a process, and what it took of its machine.
#pragma once

#include "support/JsonWriter.h"

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pragmeter {

/// As many as Linux can have.
using CpuSet = std::bitset<8192>;
/// As Linux writes it: "0-3,8".
std::string listOf(const CpuSet &cpus);
/// Reads such a list, up to the first thing that does not belong in one.
CpuSet cpusIn(std::string_view list);

struct Build {
  std::string compiler;
  std::string flags;

  auto operator<=>(const Build &) const = default;
};

struct ThreadUsage {
  uint64_t runNanoseconds = 0;
  uint64_t cpuWaitNanoseconds = 0;
  std::string allowedCpus;
  std::string usedCpus; ///< Those that it was seen on.
  // When it was first and last seen to have run, from the start of the process.
  uint64_t fromNanoseconds = 0;
  uint64_t untilNanoseconds = 0;
};

struct Usage {
  std::string processor;
  std::vector<Build> builds;
  std::optional<uint64_t> peakBytes;
  std::optional<uint64_t> bytesRead;
  std::optional<uint64_t> bytesWritten;
  /// Of all threads, as far as they were seen.
  uint64_t runNanoseconds = 0;
  uint64_t cpuWaitNanoseconds = 0;

  /// Those that wanted a CPU for a good part of the run.
  std::vector<ThreadUsage> busyThreads;
  // Only with busy threads.
  std::string allocatedCpus; ///< What the process could have been bound to.
  /// For each CPU in that list, the first one of its core. Empty if each core has one.
  std::vector<uint32_t> cores;
  std::string launcher; ///< "openmpi", "hydra", "pals", "pmix", "slurm", or empty.
  bool isBatchJob = false;
};

void writeBuildMembers(JsonWriter &json, const Build &build);
void writeUsage(JsonWriter &json, const Usage &usage);

} // namespace pragmeter
