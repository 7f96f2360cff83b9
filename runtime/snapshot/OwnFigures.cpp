#include "runtime/snapshot/OwnFigures.h"

#include "profile/ProfileWriter.h"
#include "runtime/process/Family.h"
#include "runtime/process/Process.h"
#include "runtime/reporter/Reporter.h"
#include "runtime/snapshot/Output.h"
#include "runtime/snapshot/Snapshot.h"
#include "runtime/snapshot/UsageWatch.h"
#include "runtime/system/OwnStack.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/threads/Threads.h"

#include <cstdio>

namespace pragmeter {
namespace {

constinit ProfileFile *ownFile = nullptr;

ProfileFile &file() { return *(ownFile ? ownFile : ownFile = new ProfileFile(board().life)); }

/// Brings the calling thread's open regions up to date. With none open, nothing is read: by the
/// time of exit, a library may have freed its counters.
void creditSharedCounters() {
  if (!hot.thread || !hot.thread->counters.shared || !hot.current->parent)
    return;
  hot.thread->counters.shared->refresh();
  for (Node *open = hot.current; open->parent; open = open->parent)
    if (open->openAs == OpenAs::Call)
      hot.thread->stepShared(*open, 0);
}

void updateBoard() {
  if (!openBoard())
    throw std::bad_alloc();
  if (hot.thread && hot.thread->countsWork)
    takeCountedWork(*hot.thread);
  creditSharedCounters();
  notifyFeatures(&Feature::post);
  board().asker = hot.thread;
  board().askedAt = {readClock(), nanosecondsSinceStart()};
}

Profile readBoard(bool withTimeline) {
  const std::scoped_lock lock(threadsMutex);
  const View own;
  Subject subject(own, board(), /*wasAskedFor=*/true);
  Profile profile = takeSnapshot(subject, withTimeline);
  if (board().hasExited)
    UsageWatch(board()).addTo(profile, subject);
  return profile;
}

/// The program's buffered output was written first, so it should appear first.
void flushStream(FILE *stream) {
  if (ftrylockfile(stream) != 0)
    return;
  fflush_unlocked(stream);
  funlockfile(stream);
}

/// A handler on a small stack may have called exit.
template <typename Work> void withRoom(Work work) {
  const OverheadGuard guard;
  onOwnStack([&] {
    try {
      work();
    } catch (const std::bad_alloc &) {
      writeStandard(STDERR_FILENO, "pragmeter: out of memory, so the report may be missing\n");
    } catch (const std::exception &error) {
      warn(std::string("there is no report: ") + error.what());
    }
  });
}

} // namespace

constinit Mutex outputMutex;

Profile takeOwnSnapshot() {
  const std::scoped_lock lock(outputMutex);
  updateBoard();
  return readBoard(/*withTimeline=*/false);
}

bool saveProgress() {
  flushDevices(Flush::Finished);
  const std::scoped_lock lock(outputMutex);
  if (!hasProfile(board()) || board().hasExited)
    return !board().hasExited;
  updateBoard();
  if (const Request answer = askKeeper(Request::Save); answer != Request::Refused)
    return answer == Request::Done;
  return file().save(outputDirectory(), writeProfile(readBoard(settings().traces)));
}

void prepareOutput() {
  if (!hasKeeper() && printsReports())
    withRoom(prepareReporter);
}

void reportAtExit() {
  const bool reports = hasProfile(board());
  if (reports)
    withRoom([] { flushDevices(Flush::Final); });
  const std::scoped_lock lock(outputMutex);
  const bool saves = !outputDirectory().empty();
  const bool isWanted = reports && (printsReports() || saves || settings().debug);
  const bool asks = isWanted || hasRelatives();
  if (asks && reports)
    withRoom(updateBoard);
  if (asks && printsReports()) {
    flushStream(stdout);
    flushStream(stderr);
  }
  noteExit();
  if (asks && askKeeper(Request::Report) == Request::Refused && isWanted)
    withRoom([saves] {
      Profile profile = readBoard(saves && settings().traces);
      profile.process.complete = true;
      finish(profile, file());
    });
}

void forgetOutput() { ownFile = nullptr; }

} // namespace pragmeter
