// Automatic regions recurse as often as their programs do, so they get a short cut.
#pragma once

#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

namespace pragmeter {

inline Node *&reenteredOf(ThreadState &thread, uint32_t siteIndex) {
  return thread.reentered[siteIndex % std::size(thread.reentered)];
}

/// If the site is known to be open around the current region, counts the call and returns its node.
/// The thread must be attached and may measure.
[[gnu::always_inline]] inline Node *reenterOn(ThreadState &thread, const pragmeter_site &site,
                                              Caller caller) {
  // Only the current node and those around it are open.
  Node *open = reenteredOf(thread, indexOf(site));
  if (!open || open->siteIndex != indexOf(site) || !open->isOpen() ||
      hot.current->openAs == OpenAs::Skipped || !plainlyEncloses(*hot.current, caller.frame) ||
      !thread.stack.stillHolds(*open, caller.frame))
    return nullptr;
  open->recursiveCalls.bump();
  return open;
}

inline Node *reenterKnown(const pragmeter_site &site, Caller caller) {
  if (!(site.flags & PRAGMETER_SITE_AUTOMATIC) || !hot.thread || !mayMeasure())
    return nullptr;
  Node *open = reenterOn(*hot.thread, site, caller);
  if (open)
    hot.thread->counters.discount(Operation::KnownRecursion);
  return open;
}

} // namespace pragmeter
