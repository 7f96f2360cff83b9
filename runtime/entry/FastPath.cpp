// The entry points of abi.h. The common case takes no lock, makes no call and tests no mode:
// anything unusual fails its lookup or carries a tagged token, and goes to SlowPath.cpp.
#include "runtime/entry/FastPath.h"

#include "runtime/entry/Recursion.h"
#include "runtime/entry/SlowPath.h"

using namespace pragmeter;

namespace {

/// Apart, so that the common case saves no registers.
[[gnu::noinline]] pragmeter_token startAfterSearch(pragmeter_site &site, Caller caller) noexcept {
  if (Node *open = reenterKnown(site, caller))
    return tokenFor(*open, Recursive);
  if (Node *node = findFast(site, caller))
    return startFast(*node, caller);
  return startSlowly(site, caller, nullptr);
}

[[gnu::noinline]] pragmeter_token startAndCache(pragmeter_site &site, Caller caller,
                                                uint64_t slot) noexcept {
  Node *node = findFast(site, caller);
  if (node && node->untimedLeft > 0)
    cacheInline(*node, slot);
  const pragmeter_token token = node ? startFast(*node, caller) : startAfterSearch(site, caller);
  const bool isTimed = token && tagOf(token) == Plain && nodeOf(token)->openAs != OpenAs::Untimed;
  return isTimed ? tokenFor(*nodeOf(token), Timed) : token;
}

[[gnu::noinline]] pragmeter_token reenterInlineNextTime() noexcept {
  allowInlineRecursion();
  return nullptr;
}

[[gnu::noinline]] uint64_t admitAndSave(pragmeter_site &site) noexcept {
  if (!mayMeasure() || (!(hot.thread && indexOf(site)) && !admitSite(site))) [[unlikely]]
    return 0;
  return saveProgramState();
}

[[gnu::noinline]] pragmeter_token startWithAnyWork(pragmeter_site &site, Caller caller,
                                                   uint64_t saved, double flops,
                                                   double bytes) noexcept {
  const DeclaredWork work{saved, site.flags, flops, bytes};
  if (Node *node = findFast(site, caller)) [[likely]] {
    work.settle(node);
    return startFast(*node, caller);
  }
  return startSlowly(site, caller, &work);
}

[[gnu::always_inline]] inline void stopLoop(Node &node, uint64_t iterations) {
  addIterations(node, iterations);
  stopFast(node);
}

/// For a token that is not the current node's plain one, or a thread that has more to do.
[[gnu::noinline]] void stopOtherwise(pragmeter_token token, uint64_t iterations) noexcept {
  Node &node = *hot.current;
  if (token == tokenFor(node, Timed) && isQuiet())
    return stopLoop(node, iterations);
  if (token != tokenFor(node, Recursive) || !ownsFigures() || !node.isCall())
    return stopSlowly(token, iterations);
  addIterations(node, iterations);
  node.recursiveStops.bump();
}

} // namespace

[[gnu::nothrow, gnu::aligned(cacheLine)]] pragmeter_token pragmeter_start(pragmeter_site *site,
                                                                          void *frame) {
  const Caller caller = callerOf(frame, __builtin_return_address(0));
  if (Node *node = findAtOnce(*site, caller)) [[likely]]
    return startFast(*node, caller);
  return startAfterSearch(*site, caller);
}

[[gnu::nothrow, gnu::aligned(cacheLine)]] pragmeter_token
pragmeter_start_uncached(pragmeter_site *site, void *frame, pragmeter_u64 slot) {
  const Caller caller = callerOf(frame, __builtin_return_address(0));
  // The mask is 0 whenever regions need more than the cycle counter.
  Node *open = hot.mask && ownsFigures() ? reenterOn(*hot.thread, *site, caller) : nullptr;
  if (!open)
    return startAndCache(*site, caller, slot);
  if (open == hot.current && (site->flags & PRAGMETER_SITE_CALLS_ITSELF)) [[unlikely]]
    return reenterInlineNextTime();
  // Only a loop has anything to tell at the end of a recursive call.
  return site->kind == PRAGMETER_SITE_FUNCTION ? nullptr : tokenFor(*open, Recursive);
}

[[gnu::nothrow, gnu::aligned(cacheLine)]] void pragmeter_stop(pragmeter_token token) {
  if (token != hot.current || !isQuiet()) [[unlikely]]
    return stopOtherwise(token, 0);
  stopFast(*static_cast<Node *>(token));
}

[[gnu::nothrow, gnu::aligned(cacheLine)]] void pragmeter_stop_loop(pragmeter_token token,
                                                                   pragmeter_u64 iterations) {
  if (token != hot.current || !isQuiet()) [[unlikely]]
    return stopOtherwise(token, iterations);
  stopLoop(*static_cast<Node *>(token), iterations);
}

[[gnu::nothrow]] pragmeter_u64 pragmeter_work_begin(pragmeter_site *site) {
  const bool isQuick =
      hot.mask && ownsFigures() && indexOf(*site) && (site->flags & PRAGMETER_SITE_WHOLE_WORK);
  const uint64_t saved = isQuick ? saveDoubleState() : 0;
  return saved ? saved : admitAndSave(*site);
}

[[gnu::nothrow]] pragmeter_token pragmeter_start_with_work(pragmeter_site *site, void *frame,
                                                           pragmeter_u64 saved, double flops,
                                                           double bytes) {
  const Caller caller = callerOf(frame, __builtin_return_address(0));
  Node *node = findAtOnce(*site, caller);
  if (node && DeclaredWork{saved, site->flags, flops, bytes}.addExactly(*node)) [[likely]]
    return startFast(*node, caller);
  return startWithAnyWork(*site, caller, saved, flops, bytes);
}

[[gnu::nothrow]] void pragmeter_add_work(pragmeter_site *site, pragmeter_u64 saved, double flops,
                                         double bytes) {
  DeclaredWork{saved, site->flags, flops, bytes}.settle(innermostForWork());
}
