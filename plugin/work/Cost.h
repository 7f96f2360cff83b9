// What one execution of some code adds to the counts.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <pragmeter/work.h>
#include <tuple>

namespace pragmeter::work {

/// A local variable of no more bytes might as well be in a register.
constexpr unsigned smallVariable = 32;

/// Just ahead of the program's own constructors.
constexpr int constructorPriority = 100;

struct Cost {
  std::array<uint64_t, PRAGMETER_WORK_COUNTS> counts{};
  std::map<unsigned, uint64_t> weights; ///< By the number of a finding.

  bool empty() const { return counts == decltype(counts){}; }
  uint64_t flops() const {
    return counts[PRAGMETER_WORK_FP32] + counts[PRAGMETER_WORK_FP64] +
           counts[PRAGMETER_WORK_FP_OTHER];
  }
  uint64_t bytes() const { return counts[PRAGMETER_WORK_LOADED] + counts[PRAGMETER_WORK_STORED]; }
  void add(const Cost &other, uint64_t times = 1) {
    for (size_t slot = 0; slot < counts.size(); ++slot)
      counts[slot] += other.counts[slot] * times;
    for (const auto &[finding, weight] : other.weights)
      weights[finding] += weight * times;
  }
  bool operator<(const Cost &other) const {
    return std::tie(counts, weights) < std::tie(other.counts, other.weights);
  }
};

/// Whether a loop nest's tallies cost less than adding to the counts at once.
constexpr bool keepsTallies(size_t tallies, size_t exits) {
  constexpr size_t most = 24;
  return tallies <= most && tallies * exits <= 4 * most;
}

} // namespace pragmeter::work
