#include "runtime/entry/SlowPath.h"
#include "runtime/openmp/Visibility.h"
#include "runtime/process/Process.h"
#include "runtime/snapshot/Flusher.h"
#include "runtime/snapshot/Output.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/threads/Threads.h"

namespace pragmeter {
namespace {

void forgetStrayIterations() {
  for (SiteRecord *site = firstSite(); site; site = site->next)
    if (site->strayIterations) // Writing would copy the parent's page.
      site->strayIterations = 0;
}

void attachTrace(ThreadState &thread) {
  if (settings().traces)
    thread.trace = beginTracing(thread.number);
}

void admitLaunch(const pragmeter_site &site) {
  if (site.kind == PRAGMETER_SITE_LAUNCH)
    noticeCuda();
}

// In the order that they are called. Devices forget after threads.
constexpr Feature table[] = {
    {.calibrate = calibrateRegions, .afterFork = forgetThreads},
    {.attach = [](ThreadState &thread) { thread.countsWork = programCountsWork(); }},
    {.attach = [](ThreadState &thread) { thread.marksRanges = isNvtxToolAttached(); }},
    {.attach = attachTrace, .afterFork = forgetTraces},
    {.detach = disbandTeams,
     .collect = [](Profile &profile, uint64_t) { withholdTeamFigures(profile); },
     .afterFork = forgetStrayIterations},
    {.atStartUp = noticeLoadedCuda,
     .detach = unwatchThread,
     .admit = admitLaunch,
     .collect = collectDevices,
     .afterFork = forgetDevices},
    {.afterFork = forgetIncidents},
    {.afterFork = forgetOutput},
    {.afterFork = forgetFlusher},
};

} // namespace

std::span<const Feature> features() { return table; }

} // namespace pragmeter
