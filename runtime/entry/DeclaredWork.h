// The values of flops() and bytes() clauses, and the state that evaluating them may have changed.
#pragma once

#include "runtime/system/ProgramState.h"
#include "runtime/tree/Node.h"

#include <limits>
#include <pragmeter/abi.h>

namespace pragmeter {

/// In place of what saveProgramState() gives, which costs half as much as a region.
constexpr uint64_t nothingSaved = 1;

struct DeclaredWork {
  uint64_t savedState;
  uint32_t siteFlags;
  double flops;
  double bytes;

  /// Adds the work to `node`, if any, and gives the program its state back.
  void settle(Node *node) const {
    if (!node || !addExactly(*node))
      settleWithCare(node);
  }

  /// Does the same if there is no state to give back, and the sums need no rounding.
  [[gnu::always_inline]] bool addExactly(Node &node) const {
    // Comparing a NaN would raise a flag. As bits, that and negative numbers are large.
    const auto isSmall = [](double value) {
      return std::bit_cast<uint64_t>(value) < std::bit_cast<uint64_t>(0x1p52);
    };
    if (savedState != nothingSaved || (node.facts & HasFractions) || !isSmall(flops) ||
        !isSmall(bytes) || !isSmall(node.flops) || !isSmall(node.bytes))
      return false;
    add(node, flops, bytes);
    return true;
  }

private:
  [[gnu::always_inline]] void add(Node &node, double moreFlops, double moreBytes) const {
    if (siteFlags & PRAGMETER_SITE_HAS_FLOPS) {
      node.flops.bump(moreFlops);
      node.learn(HasFlops);
    }
    if (siteFlags & PRAGMETER_SITE_HAS_BYTES) {
      node.bytes.bump(moreBytes);
      node.learn(HasBytes);
    }
  }

  [[gnu::noinline]] void settleWithCare(Node *node) const {
    const uint64_t saved = savedState == nothingSaved ? saveProgramState() : savedState;
    if (node) {
      if (!(siteFlags & PRAGMETER_SITE_WHOLE_WORK))
        node->learn(HasFractions);
      add(*node, amount(flops), amount(bytes));
    }
    if (saved)
      restoreProgramState(saved);
  }

  static double amount(double value) {
    return value >= 0 ? value : std::numeric_limits<double>::quiet_NaN();
  }
};

} // namespace pragmeter
