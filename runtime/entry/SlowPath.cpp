#include "runtime/entry/SlowPath.h"

#include "runtime/device/sync/Gpu.h"
#include "runtime/entry/Recursion.h"
#include "runtime/process/Incidents.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/OwnStack.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/SiteFilter.h"
#include "runtime/tree/Sites.h"

#include <utility>

namespace pragmeter {
namespace {

Node *findOpenSite(uint32_t siteIndex) {
  for (Node *open = hot.current; open->parent; open = open->parent)
    if (open->siteIndex == siteIndex)
      return open;
  return nullptr;
}

bool waitsForGpu(const pragmeter_site &site) { return site.flags & PRAGMETER_SITE_SYNC; }

bool insideSkipped() { return hot.current->openAs == OpenAs::Skipped; }

/// The open region that a stop is for, or null.
Node *findOpen(pragmeter_token token) {
  const Node *started = nodeOf(token);
  for (Node *open = hot.current; open->parent; open = open->parent)
    if (open == started)
      return open;
  // In a forked child, the stops of its parent's regions mean nothing.
  if (!isOwnShared(started))
    return nullptr;
  // A fiber goes on wherever it is resumed. Shared memory is never unmapped, so this much is safe.
  if (Node *moved = hot.hostLevels ? findOpenSite(started->siteIndex) : nullptr)
    return moved;
  record(Incident::UnmatchedStop);
  doubtSite(started->siteIndex, LeftOnOtherStack);
  return nullptr;
}

/// For the regions inside `outer`, whose stops have not come.
void closeAbandoned(ThreadState &thread, const Node &outer) {
  uint64_t onFibers = 0;
  for (const Node *open = hot.current; open->depth > outer.depth; open = open->parent)
    if (!hot.hostLevels && thread.stack.isOnFiber(*open)) {
      open->site->doubt(LeftOnOtherStack);
      ++onFibers;
    }
  const uint64_t closed = thread.closeInside(outer);
  record(Incident::Abandoned, closed - std::min(closed, onFibers));
  if (outer.depth + 1 < hot.hostLevels)
    hot.hostLevels = 0;
}

Node *childOf(ThreadState &thread, Node &parent, pragmeter_site &site) {
  if (Node *known = thread.tree.find(parent, indexOf(site)))
    return known;
  const OverheadGuard guard;
  SiteRecord *record = registerSite(site);
  return record ? thread.addChild(parent, *record) : nullptr;
}

/// A whole program may have more call paths than are kept. Its calls are still counted, by site.
void countBeyondLimit(ThreadState &thread, pragmeter_site &site) {
  static constinit pragmeter_site group = makeSite(PRAGMETER_SITE_BLOCK, 1, "(beyond the limits)");
  Node *parent = childOf(thread, thread.tree.root, group);
  if (Node *node = parent ? childOf(thread, *parent, site) : nullptr)
    node->recursiveCalls.bump();
}

/// What a start comes to. With no node, the entry folds into the enclosing region.
struct Entry {
  Node *node = nullptr;
  bool recursive = false;
  bool skipped = false;
};

/// For a site with no node below the current one, or one that may follow a longjmp.
[[gnu::noinline]] Entry searchEntry(ThreadState &thread, pragmeter_site &site, Caller caller) {
  const uint32_t index = indexOf(site);
  if (const Node *gone = thread.stack.findAbandoned(thread.tree, *hot.current, site, caller))
    closeAbandoned(thread, *gone->parent);
  if (Node *open = findOpenSite(index)) {
    if ((site.flags & (PRAGMETER_SITE_AUTOMATIC | PRAGMETER_SITE_AFTER_SETJMP)) ==
            PRAGMETER_SITE_AUTOMATIC &&
        !thread.countsWork)
      reenteredOf(thread, index) = open;
    return {.node = open, .recursive = true};
  }
  if (Node *known = thread.tree.find(*hot.current, index))
    return {known};
  if (thread.tree.hasRoomBelow(*hot.current))
    return {childOf(thread, *hot.current, site)};
  if ((site.flags & PRAGMETER_SITE_AUTOMATIC) && !insideSkipped())
    countBeyondLimit(thread, site);
  return {};
}

/// The node below the current one, if nothing suggests a longjmp.
Node *findPlainly(const ThreadState &thread, const pragmeter_site &site, Caller caller) {
  const bool isPlain =
      !(site.flags & PRAGMETER_SITE_AFTER_SETJMP) && plainlyEncloses(*hot.current, caller.frame);
  return isPlain ? thread.tree.find(*hot.current, indexOf(site)) : nullptr;
}

/// Decides whether the entry is a warm-up, and lets the fast path have the node once none can be.
void applyWarmUp(ThreadState &thread, const pragmeter_site &site, Entry &entry) {
  const bool warmingUp = site.skip && thread.tree.countEntry(indexOf(site)) < site.skip;
  // A worker's first entry may be a recursive one, into a region that its master is measuring.
  entry.skipped = insideSkipped() || (warmingUp && !entry.recursive);
  if (entry.node && !warmingUp && !(site.flags & PRAGMETER_SITE_AFTER_SETJMP) && !waitsForGpu(site))
    entry.node->key &= ~slowBit;
}

/// Keeps the search for a node, and all that a first entry needs, out of the thread's counters.
class SearchPause {
public:
  SearchPause(const pragmeter_site &site, Caller caller, bool searches) {
    if (searches && hot.thread && hot.thread->counters.isRunning()) [[unlikely]]
      paused = begin(site, caller);
  }
  ~SearchPause() { end(); }
  SearchPause(const SearchPause &) = delete;
  SearchPause &operator=(const SearchPause &) = delete;

  void end() {
    if (paused) [[unlikely]]
      std::exchange(paused, nullptr)->resume(Operation::Search);
  }

private:
  [[gnu::noinline]] static ThreadCounters *begin(const pragmeter_site &site, Caller caller) {
    ThreadCounters &counters = hot.thread->counters;
    if (!indexOf(site) || !findOpenSite(indexOf(site))) {
      counters.pause(Operation::Search);
      return &counters;
    }
    // Recursion is too frequent for a pause.
    const bool hasFrame = caller.frame != reinterpret_cast<uintptr_t>(&unknownFrame);
    counters.discount(Operation::Recursion);
    counters.discount(Operation::RecursionLevel, hasFrame ? hot.current->depth + 1 : 0);
    return nullptr;
  }

  ThreadCounters *paused = nullptr;
};

bool hasThreadFor(pragmeter_site &site) {
  if (!mayMeasure())
    return false;
  if (hot.thread || attachThread()) [[likely]]
    return true;
  if (!isMeasuring())
    switchOff(site);
  return false;
}

/// The thread is attached.
[[gnu::noinline]] bool enrol(pragmeter_site &site) {
  const OverheadGuard guard;
  bool isWanted = false;
  onOwnStack([&] { isWanted = acceptSite(site) && !isFilteredOut(site); });
  if (!isWanted) {
    switchOff(site);
    return false;
  }
  notifyFeatures(&Feature::admit, site);
  onOwnStack([&] {
    if (hot.thread->counters.isActive())
      bindCallsToRuntime();
    if (!registerSite(site))
      record(Incident::OutOfMemory);
  });
  return indexOf(site);
}

/// A timed call that must leave the thread's counters alone.
OpenAs openUnread(ThreadState &thread, Node &node) {
  node.learn(MissedCounters);
  if (thread.countsWork)
    noteUncountedStart(thread, node);
  return OpenAs::Unread;
}

} // namespace

bool admitSite(pragmeter_site &site) {
  // An `add` site is never registered, and so comes here each time.
  return hasThreadFor(site) &&
         (site.kind == PRAGMETER_SITE_ADD ? acceptSite(site) : indexOf(site) || enrol(site));
}

pragmeter_token startSlowly(pragmeter_site &site, Caller caller,
                            const DeclaredWork *work) noexcept {
  const auto refuse = [work] {
    if (work)
      work->settle(nullptr);
    return nullptr;
  };
  if (!hasThreadFor(site))
    return refuse();
  ThreadState &thread = *hot.thread;
  const Transition transition(thread);
  const bool isAdmitted = indexOf(site);
  Node *known = isAdmitted ? findPlainly(thread, site, caller) : nullptr;
  SearchPause pause(site, caller, !known);
  if (!isAdmitted && !enrol(site))
    return refuse();
  const bool uncounted = thread.countsWork && !startIsCounted();
  Entry entry = known ? Entry{known} : searchEntry(thread, site, caller);
  applyWarmUp(thread, site, entry);
  const auto [node, recursive, skipped] = entry;
  if (work) {
    // Reports add the work of nested rows, so a folded entry's goes where its time goes.
    Node *innermost = node && !recursive ? node : hot.current;
    work->settle(skipped ? nullptr : innermost);
    thread.counters.discount(Operation::WorkClauses);
  }
  if (!node)
    return nullptr;

  if (skipped)
    node->skipped.bump();
  if (recursive) {
    node->recursiveCalls.bump(!skipped);
    return skipped ? nullptr : tokenFor(*node, Recursive);
  }
  thread.enter(*node, caller);
  node->calls += !skipped;
  if (uncounted && !skipped)
    noteUncountedStart(thread, *node);
  const OpenAs how = skipped                   ? OpenAs::Skipped
                     : node->passesOver()      ? OpenAs::Untimed
                     : transition.interrupts() ? openUnread(thread, *node)
                                               : OpenAs::Call;
  if (how == OpenAs::Call)
    thread.counters.read(Operation::Start);
  else
    thread.counters.discount(Operation::UnreadStart);
  pause.end();
  thread.open(how, how == OpenAs::Untimed ? 0 : readClock());
  return tokenFor(*node, thread.fast && !skipped && !waitsForGpu(site) ? Plain : Slow);
}

void stopSlowly(pragmeter_token token, uint64_t iterations) noexcept {
  if (!token || !mayMeasure())
    return;
  Node *node = findOpen(token);
  const bool recursive = tagOf(token) == Recursive;
  if (!node)
    return;
  if (node->openAs == OpenAs::Mirror && !recursive)
    return record(Incident::UnmatchedStop);
  if (node->openAs != OpenAs::Skipped)
    addIterations(*node, iterations);
  if (recursive)
    return void(node->recursiveStops.bump());
  ThreadState &thread = *hot.thread;
  const Transition transition(thread, /*isOutermost=*/node->openAs == OpenAs::Call);
  if (node != hot.current)
    closeAbandoned(thread, *node);
  if (waitsForGpu(node->site->descriptor) && node->openAs != OpenAs::Untimed) {
    const InsideRuntime inside;
    waitForGpu();
  }
  if (node->openAs != OpenAs::Call) {
    thread.counters.discount(Operation::UnreadStop);
    return thread.close(node->openAs == OpenAs::Unread ? readClock() : 0);
  }
  const uint64_t now = readClock();
  thread.counters.read(Operation::Stop);
  thread.close(now);
}

void startWithoutToken(pragmeter_site &site, Caller caller, const DeclaredWork *work) noexcept {
  if (hot.thread && mayMeasure())
    hot.thread->counters.discount(Operation::FortranStart);
  Node *open = reenterKnown(site, caller);
  const pragmeter_token token = open ? tokenFor(*open, Recursive) : startSlowly(site, caller, work);
  if (hot.thread && mayMeasure() && (!token || tagOf(token) == Recursive))
    hot.current->openFolds += 1;
}

void stopWithoutToken(const pragmeter_site &site, uint64_t iterations) noexcept {
  if (!hot.thread || !mayMeasure())
    return;
  hot.thread->counters.discount(Operation::FortranStop);
  const bool folded = hot.current->openFolds;
  hot.current->openFolds -= folded;
  if (Node *node = findOpenSite(indexOf(site)); node && !(folded && insideSkipped()))
    stopSlowly(tokenFor(*node, folded ? Recursive : Slow), iterations);
}

Node *innermostForWork() {
  if (!ownsFigures())
    return nullptr;
  if (!hot.current->parent)
    record(Incident::WorkOutsideRegion);
  else
    hot.thread->counters.discount(Operation::AddWork);
  return hot.current->parent && !insideSkipped() ? hot.current : nullptr;
}

} // namespace pragmeter

using namespace pragmeter;

[[gnu::nothrow]] void pragmeter_team_iterations(pragmeter_site *site, pragmeter_u64 iterations) {
  if (!mayMeasure() || (!(hot.thread && indexOf(*site)) && !admitSite(*site)))
    return;
  hot.thread->counters.discount(Operation::TeamIterations);
  if (insideSkipped())
    return;
  if (Node *node = findOpenSite(indexOf(*site))) {
    node->iterations.bump(iterations);
    return;
  }
  const OverheadGuard guard;
  if (SiteRecord *record = registerSite(*site))
    record->shared->strayIterations += iterations;
}
