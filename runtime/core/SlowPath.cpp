#include "runtime/core/SlowPath.h"

#include "runtime/core/Clock.h"
#include "runtime/core/Gpu.h"
#include "runtime/core/Incidents.h"
#include "runtime/core/LifeCycle.h"
#include "runtime/core/Recursion.h"
#include "runtime/core/SiteFilter.h"
#include "runtime/core/Sites.h"
#include "runtime/core/ThreadState.h"

namespace pragmeter {
namespace {

/// A token from another thread may point at freed memory, so it is compared and never followed.
Node *findOpen(Node *innermost, pragmeter_token token) {
  const uintptr_t address = reinterpret_cast<uintptr_t>(token) & ~TagBits;
  for (Node *open = innermost; open; open = open->parent)
    if (reinterpret_cast<uintptr_t>(open) == address)
      return open;
  return nullptr;
}

Node *findOpenSite(uint32_t siteIndex) {
  for (Node *open = hot.current; open->parent; open = open->parent)
    if (open->siteIndex == siteIndex)
      return open;
  return nullptr;
}

bool waitsForGpu(const pragmeter_site &site) { return site.flags & PRAGMETER_SITE_SYNC; }

bool insideSkipped() { return hot.current->openAs == OpenAs::Skipped; }

void closeAbandoned(ThreadState &thread, const pragmeter_site &site, Caller caller) {
  if (const Node *gone = thread.stack.findAbandoned(thread.tree, *hot.current, site, caller))
    record(Incident::Abandoned, thread.closeInside(*gone->parent));
}

Node *childOf(ThreadState &thread, Node &parent, pragmeter_site &site) {
  if (Node *known = thread.tree.find(parent, indexOf(site)))
    return known;
  const Housekeeping housekeeping;
  SiteRecord *record = registerSite(site);
  return record ? thread.addChild(parent, *record) : nullptr;
}

/// A whole program may have more call paths than are kept. Its calls are still counted, by site.
void countBeyondLimit(ThreadState &thread, pragmeter_site &site) {
  static constinit pragmeter_site group = {.size = sizeof group,
                                           .version = PRAGMETER_ABI_VERSION,
                                           .off = 0,
                                           .index = 0,
                                           .kind = PRAGMETER_SITE_BLOCK,
                                           .flags = 0,
                                           .line = 0,
                                           .depth = 0,
                                           .skip = 0,
                                           .id = 1,
                                           .name = "(beyond the limits)",
                                           .file = "",
                                           .function = ""};
  Node *parent = childOf(thread, thread.tree.root, group);
  if (Node *node = parent ? childOf(thread, *parent, site) : nullptr) {
    node->calls += 1;
    node->recursiveCalls += 1;
  }
}

/// What a start comes to. With no node, the entry folds into the enclosing region.
struct Entry {
  Node *node = nullptr;
  bool recursive = false;
  bool skipped = false;
};

Entry findEntry(ThreadState &thread, pragmeter_site &site, Caller caller) {
  const uint32_t index = indexOf(site);
  const bool mayFollowLongjmp = site.flags & PRAGMETER_SITE_AFTER_SETJMP;
  Entry entry{thread.tree.find(*hot.current, index)};
  if (!entry.node || mayFollowLongjmp || !plainlyEncloses(*hot.current, caller.frame)) {
    closeAbandoned(thread, site, caller);
    entry.node = findOpenSite(index);
    entry.recursive = entry.node;
    if (entry.recursive && (site.flags & PRAGMETER_SITE_AUTOMATIC) && !mayFollowLongjmp &&
        !thread.countsWork)
      recursionOf(thread, index) = {hot.current, entry.node};
    if (!entry.node)
      entry.node = thread.tree.find(*hot.current, index);
    if (!entry.node && thread.tree.hasRoomBelow(*hot.current))
      entry.node = childOf(thread, *hot.current, site);
    else if (!entry.node && (site.flags & PRAGMETER_SITE_AUTOMATIC) && !insideSkipped())
      countBeyondLimit(thread, site);
  }
  const bool warmingUp = site.skip && thread.tree.countEntry(index) < site.skip;
  // A worker's first entry may be a recursive one, into a region that its master is measuring.
  entry.skipped = insideSkipped() || (warmingUp && !entry.recursive);
  if (entry.node && !warmingUp && !mayFollowLongjmp && !waitsForGpu(site))
    entry.node->key &= ~slowBit;
  return entry;
}

} // namespace

bool admitSite(pragmeter_site &site) {
  if (hot.insideRuntime)
    return false;
  const InsideRuntime inside;
  if (!attachThread()) {
    if (!isMeasuring())
      switchOff(site);
    return false;
  }
  if (!acceptSite(site))
    return false;
  if (site.kind == PRAGMETER_SITE_ADD || indexOf(site))
    return true;
  if (isFilteredOut(site)) {
    switchOff(site);
    return false;
  }
  if (site.kind == PRAGMETER_SITE_LAUNCH)
    noticeCuda();
  const Housekeeping housekeeping;
  if (registerSite(site))
    return true;
  record(Incident::OutOfMemory);
  return false;
}

pragmeter_token startSlowly(pragmeter_site &site, Caller caller,
                            const DeclaredWork *work) noexcept {
  if (hot.insideRuntime || (!(hot.thread && indexOf(site)) && !admitSite(site))) {
    if (work)
      work->settle(nullptr);
    return nullptr;
  }
  const InsideRuntime inside;
  ThreadState &thread = *hot.thread;
  const bool uncounted = thread.countsWork && !startIsCounted();
  const auto [node, recursive, skipped] = findEntry(thread, site, caller);
  if (work) {
    // Reports add the work of nested rows, so a folded entry's goes where its time goes.
    Node *innermost = node && !recursive ? node : hot.current;
    work->settle(skipped ? nullptr : innermost);
  }
  if (!node)
    return nullptr;

  (skipped ? node->skipped : node->calls) += 1;
  if (recursive) {
    node->recursiveCalls += !skipped;
    return skipped ? nullptr : tokenFor(*node, Recursive);
  }
  rememberCaller(*node, caller);
  if (uncounted && !skipped)
    noteUncountedStart(thread, *node);
  const OpenAs how = skipped              ? OpenAs::Skipped
                     : node->passesOver() ? OpenAs::Untimed
                                          : OpenAs::Call;
  if (how == OpenAs::Call)
    thread.readCounters();
  thread.open(*node, how, how == OpenAs::Untimed ? 0 : readClock());
  return tokenFor(*node, thread.fast && !skipped && !waitsForGpu(site) ? Plain : Slow);
}

void stopSlowly(pragmeter_token token, uint64_t iterations) noexcept {
  if (!token || hot.insideRuntime)
    return;
  Node *node = findOpen(hot.current, token);
  const bool recursive = reinterpret_cast<uintptr_t>(token) & Recursive;
  if (!node || (node->openAs == OpenAs::Mirror && !recursive)) {
    if (!findOpen(regionOpenAtFork(), token))
      record(Incident::UnmatchedStop);
    return;
  }
  if (node->openAs != OpenAs::Skipped)
    addIterations(*node, iterations);
  if (recursive) {
    node->recursiveStops += 1;
    return;
  }
  const InsideRuntime inside;
  ThreadState &thread = *hot.thread;
  if (node != hot.current)
    record(Incident::Abandoned, thread.closeInside(*node));
  if (node->openAs == OpenAs::Untimed)
    return thread.close(0);
  if (waitsForGpu(node->site->descriptor))
    waitForGpu();
  const uint64_t now = readClock();
  thread.readCounters();
  thread.close(now);
}

void startWithoutToken(pragmeter_site &site, Caller caller, const DeclaredWork *work) noexcept {
  Node *open = reenterKnown(site, caller);
  const auto token = reinterpret_cast<uintptr_t>(open ? tokenFor(*open, Recursive)
                                                      : startSlowly(site, caller, work));
  if (hot.thread && !hot.insideRuntime && (!token || (token & Recursive)))
    hot.current->openFolds += 1;
}

void stopWithoutToken(const pragmeter_site &site, uint64_t iterations) noexcept {
  if (!hot.thread || hot.insideRuntime)
    return;
  const bool folded = hot.current->openFolds;
  hot.current->openFolds -= folded;
  if (Node *node = findOpenSite(indexOf(site)); node && !(folded && insideSkipped()))
    stopSlowly(tokenFor(*node, folded ? Recursive : Slow), iterations);
}

Node *innermostForWork() {
  if (!hot.current->parent)
    record(Incident::WorkOutsideRegion);
  return hot.current->parent && !insideSkipped() ? hot.current : nullptr;
}

} // namespace pragmeter

using namespace pragmeter;

[[gnu::nothrow]] void pragmeter_team_iterations(pragmeter_site *site, pragmeter_u64 iterations) {
  if (hot.insideRuntime || (!(hot.thread && indexOf(*site)) && !admitSite(*site)))
    return;
  if (insideSkipped())
    return;
  if (Node *node = findOpenSite(indexOf(*site))) {
    node->iterations += iterations;
    return;
  }
  const InsideRuntime inside;
  if (SiteRecord *record = registerSite(*site))
    record->strayIterations += iterations;
}
