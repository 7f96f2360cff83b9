// Automatic regions recurse as often as their programs do, so they get a short cut.
#pragma once

#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

namespace pragmeter {

inline ThreadState::Recursion &recursionOf(ThreadState &thread, uint32_t siteIndex) {
  return thread.recursions[(hot.current->salt + siteIndex) % std::size(thread.recursions)];
}

/// If the site is known to be open around the current region, counts the call and returns its node.
inline Node *reenterKnown(const pragmeter_site &site, Caller caller) {
  if (!(site.flags & PRAGMETER_SITE_AUTOMATIC) || !hot.thread || hot.insideRuntime)
    return nullptr;
  const auto [from, open] = recursionOf(*hot.thread, indexOf(site));
  if (from != hot.current || open->siteIndex != indexOf(site) || from->openAs == OpenAs::Skipped ||
      !plainlyEncloses(*from, caller.frame) || !hot.thread->stack.stillHolds(*open))
    return nullptr;
  open->calls += 1;
  open->recursiveCalls += 1;
  hot.thread->counters.discount(Operation::KnownRecursion);
  return open;
}

} // namespace pragmeter
