// What one execution of some code adds to the counts.
#pragma once

#include <array>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Instruction.h>
#include <map>
#include <pragmeter/work.h>

namespace pragmeter::work {

struct Cost {
  std::array<uint64_t, PRAGMETER_WORK_COUNTS> counts{};
  std::map<unsigned, uint64_t> weights; ///< By the number of a finding.

  bool empty() const { return counts == decltype(counts){}; }
  uint64_t flops() const {
    return counts[PRAGMETER_WORK_FP32] + counts[PRAGMETER_WORK_FP64] +
           counts[PRAGMETER_WORK_FP_OTHER];
  }
  void add(const Cost &other, uint64_t times = 1) {
    for (size_t slot = 0; slot < counts.size(); ++slot)
      counts[slot] += other.counts[slot] * times;
    for (const auto &[finding, weight] : other.weights)
      weights[finding] += weight * times;
  }
  auto operator<=>(const Cost &) const = default;
};

/// The lanes in which a condition, of i1 or a vector of them, has a given value.
struct Condition {
  llvm::Value *value;
  bool holds;
  auto operator<=>(const Condition &) const = default;
};
using Mask = llvm::SmallVector<Condition, 2>;

/// `cost` is paid `times` times, and then for each unit of whichever of the others is set.
struct Charge {
  Cost cost;
  uint64_t times = 1;
  Mask mask = {};
  llvm::Value *length = nullptr;
  bool scalable = false;
};

/// Calls to functions are charged only if they are mathematics, or move memory.
Charge chargeFor(llvm::Instruction &instruction);

} // namespace pragmeter::work
