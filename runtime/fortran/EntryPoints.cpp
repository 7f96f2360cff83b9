// What rewritten Fortran calls. Released entry points never change.
//
// They are external procedures in the style of Fortran 77, so that they need no module and no
// BIND(C). A stop names its site, because Fortran has no variable that is sure to be private to
// one call, where a token could be kept.
#include "runtime/entry/FastPath.h"
#include "runtime/entry/SlowPath.h"
#include "runtime/fortran/Site.h"
#include "runtime/threads/Calibration.h"

using namespace pragmeter;

namespace {

[[gnu::noinline]] void startFromText(FortranSite &site, const char *text, Caller caller,
                                     const DeclaredWork *work) noexcept {
  if (pragmeter_site *described = site.describe(text))
    startWithoutToken(*described, caller, work);
}

[[gnu::always_inline]] inline void stop(const FortranSite &site, const int64_t *iterations) {
  const pragmeter_site *described = site.described();
  if (!described) [[unlikely]]
    return;
  Node &node = *hot.current;
  // The mask is 0 whenever regions need more than the cycle counter.
  if (node.siteIndex != indexOf(*described) || !node.isCall() || node.openFolds || !hot.mask ||
      !isQuiet() || (described->flags & PRAGMETER_SITE_SYNC)) [[unlikely]]
    return stopWithoutToken(*described, iterations ? *iterations : 0);
  if (iterations)
    addIterations(node, *iterations);
  stopFast(node);
}

} // namespace

// Compilers and their flags end a name in no underscore, one or two.
#define PRAGMETER_FORTRAN(name, ...)                                                               \
  [[gnu::alias(#name "_")]] PRAGMETER_API void name(__VA_ARGS__) noexcept;                         \
  [[gnu::alias(#name "_")]] PRAGMETER_API void name##__(__VA_ARGS__) noexcept;                     \
  [[gnu::aligned(cacheLine)]] PRAGMETER_API void name##_(__VA_ARGS__) noexcept

extern "C" {

PRAGMETER_FORTRAN(pragmeter_f_start, FortranSite *site, const char *text) {
  const Caller caller = callerOf(nullptr, __builtin_return_address(0));
  const pragmeter_site *described = site->described();
  if (Node *node = described ? findFast(*described, caller) : nullptr) [[likely]]
    startFast(*node, caller);
  else
    startFromText(*site, text, caller, nullptr);
}

PRAGMETER_FORTRAN(pragmeter_f_stop, FortranSite *site) { stop(*site, nullptr); }

PRAGMETER_FORTRAN(pragmeter_f_stop_loop, FortranSite *site, const int64_t *iterations) {
  stop(*site, iterations);
}

PRAGMETER_FORTRAN(pragmeter_f_stop_counted, FortranSite *site, int64_t iterations) {
  stop(*site, &iterations);
}

/// As pragmeter_work_begin. `work` is flops and then bytes, and is read only if `saved` is not 0.
PRAGMETER_FORTRAN(pragmeter_f_begin_work, FortranSite *site, const char *text, uint64_t *saved) {
  pragmeter_site *described = site->describe(text);
  *saved = described ? pragmeter_work_begin(described) : 0;
}

PRAGMETER_FORTRAN(pragmeter_f_start_work, FortranSite *site, const char *text,
                  const uint64_t *saved, const double *work) {
  const Caller caller = callerOf(nullptr, __builtin_return_address(0));
  const pragmeter_site *described = site->described();
  if (!described)
    return startFromText(*site, text, caller, nullptr);
  const DeclaredWork declared{*saved, described->flags, *saved ? work[0] : 0, *saved ? work[1] : 0};
  if (Node *node = findFast(*described, caller)) [[likely]] {
    declared.settle(node);
    startFast(*node, caller);
  } else {
    startFromText(*site, text, caller, &declared);
  }
}

PRAGMETER_FORTRAN(pragmeter_f_add_work, FortranSite *site, const uint64_t *saved,
                  const double *work) {
  if (*saved)
    pragmeter_add_work(site->described(), *saved, work[0], work[1]);
}

/// Makes the compiler finish calculating a value before the stop that follows.
PRAGMETER_FORTRAN(pragmeter_f_keep, const void *) {}

} // extern "C"

void pragmeter::calibrateEntryPoints(Calibration &calibration) {
  FortranSite site{0, 0, &calibration.addSite(), 0};
  const auto start = [&] { pragmeter_f_start_(&site, ""); };
  const auto stop = [&] { pragmeter_f_stop_(&site); };
  calibration.measure(Operation::FortranStart, [] {}, start, stop);
  calibration.measure(Operation::FortranStop, start, stop, [] {});
}
