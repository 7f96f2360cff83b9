// The values of flops() and bytes() clauses, and the state that evaluating them may have changed.
#pragma once

#include "runtime/system/ProgramState.h"
#include "runtime/tree/Node.h"

#include <limits>
#include <pragmeter/abi.h>

namespace pragmeter {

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

  /// Does the same if nothing has been rounded or will be, so that the state is as it was.
  [[gnu::always_inline]] bool addExactly(Node &node) const {
    // Comparing a NaN would raise a flag. As bits, that and negative numbers are large.
    const auto isExact = [this](uint32_t flag, double amount, double sum) {
      constexpr auto limit = std::bit_cast<uint64_t>(0x1p52);
      // An amount of 0 may be a product with a factor that was rounded.
      return !(siteFlags & flag) ||
             (std::bit_cast<uint64_t>(amount) - 1 < limit && std::bit_cast<uint64_t>(sum) < limit);
    };
    if (!isDoubleState(savedState) || (node.facts & HasFractions) ||
        !isExact(PRAGMETER_SITE_HAS_FLOPS, flops, node.flops) ||
        !isExact(PRAGMETER_SITE_HAS_BYTES, bytes, node.bytes))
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
    if (node) {
      if (!(siteFlags & PRAGMETER_SITE_WHOLE_WORK))
        node->learn(HasFractions);
      add(*node, amount(flops), amount(bytes));
    }
    if (isDoubleState(savedState))
      restoreDoubleState(savedState);
    else if (savedState)
      restoreProgramState(savedState);
  }

  static double amount(double value) {
    return value >= 0 ? value : std::numeric_limits<double>::quiet_NaN();
  }
};

} // namespace pragmeter
