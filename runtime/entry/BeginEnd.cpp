#include "runtime/entry/BeginEnd.h"

#include "runtime/entry/FastPath.h"
#include "runtime/entry/SlowPath.h"
#include "runtime/process/Process.h"

#include <pragmeter/pragmeter.h>

namespace pragmeter {

/// About one call of an open region. A node and an opener have at most one.
struct LooseEnd {
  const Node *node;
  uint64_t call;
  uint64_t opener;
  /// Begins that opened nothing while the node was current: recursive, filtered or beyond a limit.
  uint64_t folds;
  /// Its end came while a region inside it was open.
  bool hasEnded;
};

namespace {

constexpr uint32_t mostLooseEnds = 2 * deepestNesting;

constinit std::atomic<bool> isOff = false;
constinit uint64_t openAtFork = 0;
constinit std::atomic<uint64_t> inherited = 0;

uint64_t callOf(const Node &node) { return node.calls + node.skipped; }

bool isOpenedBy(const Node &node, uint64_t opener) {
  return node.site && node.site->opener.load(std::memory_order_relaxed) == opener &&
         node.openAs != OpenAs::Mirror;
}

std::span<LooseEnd> looseEnds() { return {hot.thread->looseEnds, hot.thread->looseEndCount}; }

LooseEnd *findLoose(const Node &node, uint64_t opener) {
  for (LooseEnd &loose : looseEnds())
    if (loose.node == &node && loose.opener == opener && loose.call == callOf(node))
      return &loose;
  return nullptr;
}

void remove(LooseEnd &loose) {
  loose = looseEnds().back();
  --hot.thread->looseEndCount;
}

/// Drops those whose call has ended.
void dropStale() {
  const ThreadState &thread = *hot.thread;
  // A call that has been left for a task or a fiber looks the same.
  if ((thread.detours.innermost || hot.hostLevels) && thread.looseEndCount < mostLooseEnds)
    return;
  for (uint32_t index = thread.looseEndCount; index-- > 0;) {
    LooseEnd &loose = thread.looseEnds[index];
    const Node &node = *loose.node;
    if (loose.call == callOf(node) &&
        (!node.parent || node.isTiming() || node.openAs != OpenAs::Call))
      continue;
    record(Incident::LeftOpen, loose.folds);
    remove(loose);
  }
}

LooseEnd *findOrAddLoose(const Node &node, uint64_t opener) {
  ThreadState &thread = *hot.thread;
  if (LooseEnd *known = findLoose(node, opener))
    return known;
  if (!thread.looseEnds) {
    const OverheadGuard guard;
    thread.looseEnds =
        static_cast<LooseEnd *>(thread.arena.allocate(mostLooseEnds * sizeof(LooseEnd)));
  }
  if (!thread.looseEnds || thread.looseEndCount == mostLooseEnds) {
    record(Incident::OutOfMemory);
    return nullptr;
  }
  return &(thread.looseEnds[thread.looseEndCount++] = {&node, callOf(node), opener, 0, false});
}

void stopCurrent() { stopSlowly(tokenFor(*hot.current, Slow), 0); }

/// Closes the regions whose ends came early, now that nothing is open inside them.
void settle() {
  dropStale();
  while (hot.thread->looseEndCount && hot.current->site) {
    LooseEnd *loose = findLoose(*hot.current, hot.current->site->opener);
    if (!loose || !loose->hasEnded)
      return;
    remove(*loose);
    stopCurrent();
  }
}

bool hasThread() {
  if (isOff.load(std::memory_order_relaxed) || !mayMeasure())
    return false;
  if (hot.thread || attachThread())
    return true;
  isOff = !isMeasuring();
  return false;
}

[[gnu::noinline]] void beginSlowly(Opener opener, std::string_view name) {
  if (!hasThread())
    return;
  settle();
  pragmeter_site *site = siteOfName(opener, name);
  const pragmeter_token token =
      site && !__atomic_load_n(&site->off, __ATOMIC_RELAXED)
          ? startSlowly(*site, callerOf(nullptr, __builtin_return_address(0)), nullptr)
          : nullptr;
  Node &node = *hot.current;
  if (token && !(reinterpret_cast<uintptr_t>(token) & Recursive)) {
    rememberCaller(node, noCaller);
    if (node.site->opener != opener.id)
      node.site->opener = opener.id;
  } else if (LooseEnd *loose = findOrAddLoose(node, opener.id)) {
    ++loose->folds;
  }
}

bool takeInherited() {
  uint64_t left = inherited;
  while (left && !inherited.compare_exchange_weak(left, left - 1)) {
  }
  return left;
}

[[gnu::noinline]] void endSlowly(uint64_t opener) {
  // A child that only leaves its parent's regions needs no profile.
  if ((!hot.thread && mayMeasure() && takeInherited()) || !hasThread())
    return;
  settle();
  for (const Node *open = hot.current; open; open = open->parent) {
    LooseEnd *loose = findLoose(*open, opener);
    if (loose && loose->folds) {
      if (--loose->folds == 0 && !loose->hasEnded)
        remove(*loose);
      return;
    }
    if (!isOpenedBy(*open, opener) || loose)
      continue;
    if (open == hot.current) {
      stopCurrent();
      return settle();
    }
    if ((loose = findOrAddLoose(*open, opener)))
      loose->hasEnded = true;
    return record(Incident::EndedInside);
  }
  if (!takeInherited())
    record(Incident::UnmatchedEnd);
}

/// The mask is 0 whenever regions need more than the cycle counter.
[[gnu::always_inline]] inline bool isPlain() {
  return __builtin_expect(hot.mask && ownsFigures() && !hot.thread->looseEndCount, true);
}

template <typename Text> [[gnu::always_inline]] inline bool beginFast(uint64_t opener, Text name) {
  // The region outlives the frame that opens it, so frames say nothing about either.
  constexpr Caller innermost{0, 0};
  const pragmeter_site *site = isPlain() ? findName(hashOfName(opener, name)) : nullptr;
  Node *node = site ? findFast(*site, innermost) : nullptr;
  return node && isOpenedBy(*node, opener) && startFast(*node, noCaller);
}

[[gnu::always_inline]] inline void end(uint64_t opener) {
  if (Node &node = *hot.current; isPlain() && node.isCall() && isOpenedBy(node, opener)) [[likely]]
    return pragmeter_stop(&node);
  endSlowly(opener);
}

} // namespace

void beginNamed(Opener opener, std::string_view name) noexcept {
  if (!beginFast(opener.id, name))
    beginSlowly(opener, name);
}

void endNamed(uint64_t opener) noexcept { end(opener); }

void abandonNamed(uint64_t opener) noexcept {
  while (hot.thread && mayMeasure() && isOpenedBy(*hot.current, opener)) {
    record(Incident::LeftOpen);
    stopCurrent();
  }
}

void countNamedBeforeFork() {
  openAtFork = inherited;
  if (!hot.thread || !ownsFigures())
    return;
  for (const Node *open = hot.current; open->parent; open = open->parent)
    openAtFork += open->site->opener != 0;
  for (const LooseEnd &loose : looseEnds())
    openAtFork += loose.folds;
}

void inheritNamed() { inherited = openAtFork; }

} // namespace pragmeter

using namespace pragmeter;

[[gnu::nothrow, gnu::aligned(cacheLine)]] void pragmeter_begin(const char *name) {
  if (!beginFast(publicOpener.id, name)) [[unlikely]]
    beginSlowly(publicOpener, nameAt(name));
}

[[gnu::nothrow, gnu::aligned(cacheLine)]] void pragmeter_end() { end(publicOpener.id); }
