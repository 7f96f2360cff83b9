// First use, counters, warm-up, recursion, longjmp and limits.
#pragma once

#include "runtime/system/ProgramState.h"
#include "runtime/threads/Stack.h"

#include <limits>

namespace pragmeter {

/// A token is a node's address, tagged if the fast path must not close it.
enum Tag : uintptr_t { Plain = 0, Slow = 1, Recursive = 2, TagBits = 3 };

inline pragmeter_token tokenFor(Node &node, Tag tag) {
  return reinterpret_cast<char *>(&node) + tag;
}

/// The values of flops() and bytes() clauses.
struct DeclaredWork {
  uint64_t savedState;
  uint32_t siteFlags;
  double flops;
  double bytes;

  /// Adds the work to `node`, if any, and gives the program its state back.
  void settle(Node *node) const {
    if (node && (siteFlags & PRAGMETER_SITE_HAS_FLOPS)) {
      node->flops.bump(amount(flops));
      node->learn(HasFlops);
    }
    if (node && (siteFlags & PRAGMETER_SITE_HAS_BYTES)) {
      node->bytes.bump(amount(bytes));
      node->learn(HasBytes);
    }
    if (savedState)
      restoreProgramState(savedState);
  }

private:
  static double amount(double value) {
    return value >= 0 ? value : std::numeric_limits<double>::quiet_NaN();
  }
};

/// Readies the runtime, the thread and the site. False if the site is not measured.
bool admitSite(pragmeter_site &site);
/// `work` may be null.
pragmeter_token startSlowly(pragmeter_site &site, Caller caller, const DeclaredWork *work) noexcept;
void stopSlowly(pragmeter_token token, uint64_t iterations) noexcept;
/// For callers that cannot keep a token. Their starts and stops must nest.
void startWithoutToken(pragmeter_site &site, Caller caller, const DeclaredWork *work) noexcept;
void stopWithoutToken(const pragmeter_site &site, uint64_t iterations) noexcept;
/// The node that an `add` directive adds to, or null.
Node *innermostForWork();

class Calibration;
/// Measures what the operations of regions and teams add to the counters.
void calibrateRegions(Calibration &calibration);

} // namespace pragmeter
