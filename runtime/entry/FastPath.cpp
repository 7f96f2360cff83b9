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

} // namespace

[[gnu::nothrow, gnu::aligned(cacheLine)]] pragmeter_token pragmeter_start(pragmeter_site *site,
                                                                          void *frame) {
  const Caller caller = callerOf(frame, __builtin_return_address(0));
  if (Node *node = findAtOnce(*site, caller)) [[likely]]
    return startFast(*node, caller);
  return startAfterSearch(*site, caller);
}

[[gnu::nothrow, gnu::aligned(cacheLine)]] void pragmeter_stop(pragmeter_token token) {
  if (token != hot.current || !isQuiet()) [[unlikely]]
    return token == tokenFor(*hot.current, Recursive) && ownsFigures() && hot.current->isCall()
               ? void(hot.current->recursiveStops.bump())
               : stopSlowly(token, 0);
  stopFast(*static_cast<Node *>(token));
}

[[gnu::nothrow, gnu::aligned(cacheLine)]] void pragmeter_stop_loop(pragmeter_token token,
                                                                   pragmeter_u64 iterations) {
  if (token != hot.current || !isQuiet()) [[unlikely]]
    return stopSlowly(token, iterations);
  auto &node = *static_cast<Node *>(token);
  addIterations(node, iterations);
  stopFast(node);
}

[[gnu::nothrow]] pragmeter_u64 pragmeter_work_begin(pragmeter_site *site) {
  if (!mayMeasure() || (!(hot.thread && indexOf(*site)) && !admitSite(*site))) [[unlikely]]
    return 0;
  return saveProgramState();
}

[[gnu::nothrow]] pragmeter_token pragmeter_start_with_work(pragmeter_site *site, void *frame,
                                                           pragmeter_u64 saved, double flops,
                                                           double bytes) {
  const Caller caller = callerOf(frame, __builtin_return_address(0));
  const DeclaredWork work{saved, site->flags, flops, bytes};
  if (Node *node = findFast(*site, caller)) [[likely]] {
    work.settle(node);
    return startFast(*node, caller);
  }
  return startSlowly(*site, caller, &work);
}

[[gnu::nothrow]] void pragmeter_add_work(pragmeter_site *site, pragmeter_u64 saved, double flops,
                                         double bytes) {
  DeclaredWork{saved, site->flags, flops, bytes}.settle(innermostForWork());
}
