// First use, counters, warm-up, recursion, longjmp and limits.
#pragma once

#include "runtime/entry/DeclaredWork.h"
#include "runtime/threads/Stack.h"

namespace pragmeter {

/// A token is a node's address, tagged if the fast path must not close it. Timed only keeps a call
/// from the instructions of <pragmeter/inline.h>.
enum Tag : uintptr_t { Plain = 0, Slow = 1, Recursive = 2, Timed = 3, TagBits = 3 };

inline pragmeter_token tokenFor(Node &node, Tag tag) {
  return reinterpret_cast<char *>(&node) + tag;
}

inline Tag tagOf(pragmeter_token token) {
  return Tag(reinterpret_cast<uintptr_t>(token) & TagBits);
}

inline Node *nodeOf(pragmeter_token token) {
  return reinterpret_cast<Node *>(static_cast<char *>(token) - tagOf(token));
}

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
