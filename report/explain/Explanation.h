// What limits a site. A limit needs evidence; otherwise it is unknown.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// docs/diagnosis.md says what each means.
enum class Limit : uint8_t {
  Unknown,
  Arithmetic,
  Divider,
  LoadsStores,
  Instructions,
  Dependency,
  Branches,
  Cache,
  Memory,
  Stride,
  Latency,
  Library,
  System,
  Blocked,
  CpuShared,
  Imbalance,
  Serial,
  MpiWait,
  MpiTransfer,
  MpiStartup,
  Device,
  Overhead,
  Count
};
constexpr PerValue<Limit, std::string_view> limitNames{
    {"unknown",      "arithmetic",  "divider",    "loads-stores", "instructions", "dependency",
     "branches",     "cache",       "memory",     "stride",       "latency",      "library",
     "system",       "blocked",     "cpu-shared", "imbalance",    "serial",       "mpi-wait",
     "mpi-transfer", "mpi-startup", "device",     "overhead"}};

/// Reasons and advice are clauses with no full stop. They may hold users' text, as it came.
struct Explanation {
  struct Cause {
    const Finding *finding;
    double share; ///< Of the site's own work; an estimate.
  };
  Limit limit = Limit::Unknown;
  std::string_view verdict;
  std::string reason;
  std::vector<std::string> advice; ///< The best first.
  /// The largest part of the site's own time that the first advice could save.
  double gain = 0;
  std::vector<std::string> figures = {};
  std::vector<Cause> findings = {};
};

/// The finding in a sentence, with no place.
std::string textOf(const Explanation::Cause &cause);

} // namespace pragmeter
