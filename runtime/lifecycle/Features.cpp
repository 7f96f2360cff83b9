#include "runtime/entry/SlowPath.h"
#include "runtime/mpi/Host.h"
#include "runtime/mpi/Notice.h"
#include "runtime/openmp/Visibility.h"
#include "runtime/process/Process.h"
#include "runtime/snapshot/Helpers.h"
#include "runtime/snapshot/OwnFigures.h"
#include "runtime/snapshot/Pooling.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/threads/Threads.h"

namespace pragmeter {
namespace {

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
    {.attach = linkRing, .detach = unlinkRing, .afterFork = forgetRing},
    {.calibrate = calibrateRegions, .detach = releaseInlineCache, .afterFork = forgetThreads},
    {.attach = [](ThreadState &thread) { thread.countsWork = programCountsWork(); }},
    {.atStartUp = [] { isNvtxToolAttached(); }, // So that `attach` need not load cuda.so.
     .attach = [](ThreadState &thread) { thread.marksRanges = isNvtxToolAttached(); }},
    {.attach = attachTrace, .afterFork = forgetTraces},
    {.afterFork = forgetSharedSites},
    {.pool = poolThreads, .afterFork = forgetPool},
    {.atStartUp = [] { postRemarks(/*isAskedFor=*/false); },
     .detach = disbandTeams,
     .post = [] { postRemarks(/*isAskedFor=*/true); }},
    {.atStartUp = noticeLoadedCuda,
     .attach = [](ThreadState &) { startPoster(); },
     .detach = unwatchThread,
     .admit = admitLaunch,
     .post = postDevices,
     .afterFork = forgetDevices},
    {.atStartUp = mpi::loadLayer, .post = mpi::noteLateLibrary, .afterFork = mpi::stopLooking},
    {.afterFork = mpi::forgetCalls},
    {.detach = recordRunTime},
    {.atStartUp = prepareOutput, .afterFork = forgetOutput},
};

} // namespace

std::span<const Feature> features() { return table; }

} // namespace pragmeter
