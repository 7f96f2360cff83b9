// Start-up, fork and exit. There is no init call, and no object with a destructor.
#include "runtime/connect/Connect.h"
#include "runtime/entry/BeginEnd.h"
#include "runtime/openmp/Visibility.h"
#include "runtime/preload/Program.h"
#include "runtime/process/Family.h"
#include "runtime/process/Process.h"
#include "runtime/snapshot/OwnFigures.h"
#include "runtime/system/Files.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/threads/Threads.h"
#include "runtime/tree/SiteFilter.h"
#include "runtime/tree/Sites.h"

#include <unistd.h>

namespace pragmeter {
namespace {

constinit pthread_once_t once = PTHREAD_ONCE_INIT;
constinit sigset_t maskBeforeFork = {};
constinit Mutex *const lockOrder[] = {
    &outputMutex, &postingMutex, &counterSetupMutex,   &threadsMutex, &namedSitesMutex,
    &sitesMutex,  &devicesMutex, &sharedCountersMutex, &familyMutex,  &sharedMemoryMutex};

// A fork from inside the runtime comes from a library that we called, and we may hold the locks.
// While we do, a signal handler's regions must not want them.
void beforeFork() {
  if (hot.insideRuntime)
    return;
  sigset_t all;
  sigfillset(&all);
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, &all, &mask);
  for (Mutex *mutex : lockOrder)
    mutex->lock();
  maskBeforeFork = mask;
  countNamedBeforeFork();
}

void afterFork() {
  if (hot.insideRuntime)
    return;
  const sigset_t mask = maskBeforeFork;
  for (Mutex *mutex : lockOrder)
    mutex->unlock();
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
}

void afterForkInChild() {
  if (hot.insideRuntime)
    return; // The child does not own its figures, and so measures nothing.
  for (Mutex *mutex : lockOrder)
    mutex->unlock();
  leaveBoard();
  beginLife(/*forked=*/true);
  notifyFeatures(&Feature::afterFork);
  inheritNamed();
  enterProgram();
  pthread_sigmask(SIG_SETMASK, &maskBeforeFork, nullptr);
}

const Configuration *configure() {
  Settings settings = readSettings();
  if (!settings.enabled || isBystander())
    return nullptr;
  inspectStandardStreams();
  Job job = findJob(settings.runId);
  if (!settings.filterFile.empty())
    if (std::string complaint = loadSiteFilter(settings.filterFile); !complaint.empty())
      settings.complaints.push_back(std::move(complaint));
  if (job.rank.value_or(0) == 0)
    for (const std::string &complaint : settings.complaints)
      warn(complaint);
  std::string byDefault =
      settings.savesProfiles ? absolutePath("pragmeter-" + safeInFileName(job.run)) : "";
  std::string directory = settings.outputDirectory;
  if (directory.empty() && (job.hasSeveralRanks() || settings.traces))
    directory = byDefault;
  return new Configuration{std::move(settings), std::move(job), std::move(directory),
                           std::move(byDefault), program_invocation_short_name};
}

void startOnce() try {
  const Configuration *configured = configure();
  if (!configured)
    return;
  chooseClock(configured->settings.clock);
  beginLife(configured->job.childOfRank);
  foundFamily(*configured);
  restartClock();
  prepareThreads();
  inspectTeamHooks();
  // These two call the program's allocator, which may be locked by the time a region opens.
  if (!configured->settings.events.empty())
    prepareCounters();
  beginMeasuring(*configured);
  pthread_atfork(beforeFork, afterFork, afterForkInChild);
} catch (const std::bad_alloc &) {
  writeStandard(STDERR_FILENO, "pragmeter: out of memory at start-up\n");
}

[[gnu::constructor(101)]] void atStart() {
  if (const OverheadGuard guard; startRuntime()) {
    notifyFeatures(&Feature::atStartUp);
    connectKokkos(wrapsProgram());
    connectNvtx();
  }
  enterProgram();
}

// Runs after atexit handlers, and after the destructors of all that links the runtime.
[[gnu::destructor(101)]] void atExit() {
  if (!isMeasuring() || !isOwnProcess())
    return;
  const bool interruptedRuntime = hot.insideRuntime;
  if (interruptedRuntime) { // exit() from a handler of faults: this thread may hold a lock.
    constexpr unsigned patienceSeconds = 2;
    for (Mutex *mutex : lockOrder)
      if (!mutex->becomesFreeWithin(patienceSeconds))
        return;
  }
  if (hot.thread) {
    const Transition transition(*hot.thread, /*isOutermost=*/true);
    hot.thread->closeInside(hot.thread->tree.root);
  }
  const InsideRuntime inside;
  const ProgramStateKeeper keeper;
  reportAtExit();
}

} // namespace

bool startRuntime() {
  pthread_once(&once, startOnce);
  return isMeasuring();
}

} // namespace pragmeter
