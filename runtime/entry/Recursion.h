// Automatic regions recurse as often as their programs do, so they get a short cut.
#pragma once

#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

namespace pragmeter {

inline ThreadState::Recursion &recursionOf(ThreadState &thread, uint32_t siteIndex) {
  return thread.recursions[(hot.current->salt + siteIndex) % std::size(thread.recursions)];
}

/// `open` is the site's node around the current one. A signal handler never sees half of the entry.
inline void rememberRecursion(ThreadState &thread, Node &open) {
  ThreadState::Recursion &entry = recursionOf(thread, open.siteIndex);
  entry.from = nullptr;
  inThisOrder();
  entry.open = &open;
  inThisOrder();
  entry.from = hot.current;
}

/// If the site is known to be open around the current region, counts the call and returns its node.
inline Node *reenterKnown(const pragmeter_site &site, Caller caller) {
  if (!(site.flags & PRAGMETER_SITE_AUTOMATIC) || !hot.thread || !mayMeasure())
    return nullptr;
  const auto [from, open] = recursionOf(*hot.thread, indexOf(site));
  if (from != hot.current || open->siteIndex != indexOf(site) || from->openAs == OpenAs::Skipped ||
      !plainlyEncloses(*from, caller.frame) || !hot.thread->stack.stillHolds(*open))
    return nullptr;
  open->recursiveCalls.bump();
  hot.thread->counters.discount(Operation::KnownRecursion);
  return open;
}

} // namespace pragmeter
