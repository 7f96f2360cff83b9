// Start-up, fork and exit. There is no init call, and no object with a destructor.
#include "runtime/openmp/Visibility.h"
#include "runtime/process/Incidents.h"
#include "runtime/process/Process.h"
#include "runtime/snapshot/Flusher.h"
#include "runtime/snapshot/Output.h"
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
constinit Mutex *const lockOrder[] = {&outputMutex, &counterSetupMutex, &threadsMutex,
                                      &sitesMutex,  &devicesMutex,      &sharedCountersMutex};

// A fork from inside the runtime comes from a signal handler, which may hold the locks already.
void beforeFork() {
  if (!hot.insideRuntime)
    for (Mutex *mutex : lockOrder)
      mutex->lock();
}

void afterFork() {
  if (!hot.insideRuntime)
    for (Mutex *mutex : lockOrder)
      mutex->unlock();
}

void afterForkInChild() {
  if (hot.insideRuntime)
    return; // The child keeps its parent's pid, and so reports nothing.
  afterFork();
  beginLife(true, hot.thread ? hot.current : regionOpenAtFork());
  notifyFeatures(&Feature::afterFork);
}

void startFlusherIfWanted() {
  if (!outputDirectory().empty() && settings().flushNanoseconds)
    startFlusher();
}

const Configuration *configure() {
  Settings settings = readSettings();
  if (!settings.enabled)
    return nullptr;
  inspectStandardStreams();
  Job job = findJob(settings.runId);
  if (!settings.filterFile.empty())
    if (std::string complaint = loadSiteFilter(settings.filterFile); !complaint.empty())
      settings.complaints.push_back(std::move(complaint));
  if (job.rank.value_or(0) == 0)
    for (const std::string &complaint : settings.complaints)
      warn(complaint);
  std::string directory = settings.outputDirectory;
  if (directory.empty() && settings.savesProfiles && (job.hasSeveralRanks() || settings.traces))
    directory = absolutePath("pragmeter-" + safeInFileName(job.run));
  return new Configuration{std::move(settings), std::move(job), std::move(directory),
                           program_invocation_short_name};
}

void startOnce() try {
  const Configuration *configured = configure();
  if (!configured)
    return;
  chooseClock(configured->settings.clock);
  beginLife(configured->job.childOfRank, nullptr);
  prepareThreads();
  inspectTeamHooks();
  // These two call the program's allocator, which may be locked by the time a region opens.
  if (!configured->settings.events.empty())
    prepareCounters();
  beginMeasuring(*configured);
  startFlusherIfWanted();
  pthread_atfork(beforeFork, afterFork, afterForkInChild);
} catch (const std::bad_alloc &) {
  writeStandard(STDERR_FILENO, "pragmeter: out of memory at start-up\n");
}

[[gnu::constructor(101)]] void atStart() {
  const OverheadGuard guard;
  startRuntime();
  notifyFeatures(&Feature::atStartUp);
}

// Runs after atexit handlers, and after the destructors of all that links the runtime.
[[gnu::destructor(101)]] void atExit() {
  if (!isMeasuring() || !isOwnProcess() || hasOnlyCollectors())
    return;
  // A rank always leaves a file, or the job would look as if it had lost one.
  if (!hasEnteredRegion() && (isForkedChild() || !job().hasSeveralRanks()))
    return;
  const bool interruptedRuntime = hot.insideRuntime;
  const InsideRuntime inside;
  if (interruptedRuntime) { // exit() from a signal handler: this thread may hold a lock.
    constexpr unsigned patienceSeconds = 2;
    for (Mutex *mutex : {&outputMutex, &threadsMutex, &devicesMutex, &sharedCountersMutex})
      if (!mutex->becomesFreeWithin(patienceSeconds))
        return;
  }
  if (hot.thread)
    hot.thread->closeInside(hot.thread->tree.root);
  const OverheadGuard guard;
  flushDevices(Flush::Final);
  reportAtExit();
}

} // namespace

bool startRuntime() {
  pthread_once(&once, startOnce);
  return isMeasuring();
}

void onFirstThread() {
  noteFirstRegion();
  startFlusherIfWanted();
  beginFlushing();
}

} // namespace pragmeter
