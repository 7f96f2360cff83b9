// The ledger lives on the heap, where the keeper cannot read it. Programs that use a device have
// threads anyway, so one more posts its figures now and then. It opens no descriptor.
#include "runtime/device/Source.h"
#include "runtime/process/Family.h"
#include "runtime/process/Process.h"
#include "runtime/system/Futex.h"
#include "runtime/system/Machine.h"

#include <unistd.h>

namespace pragmeter {
namespace {

constexpr uint64_t millisecond = 1'000'000, second = 1000 * millisecond;
/// Posting may take one part in so many of a core.
constexpr uint64_t postingShare = 50;

constinit std::atomic<pid_t> runsIn = 0;
constinit std::atomic<uint32_t> starterEnded = false;
constinit pthread_key_t starterKey = {};
constinit bool hasStarterKey = false;

void onStarterEnd(void *) {
  starterEnded = true;
  wakeSleepers(&starterEnded);
}

/// A process ends with its last thread. While the thread that started us lives, that is not us;
/// from then on we look, and return when it is.
void postUntilAlone() {
  const uint64_t interval = std::min(settings().flushNanoseconds, second);
  // Early postings come sooner, so that a crash in the first second leaves figures too.
  uint64_t pause = std::min(10 * millisecond, interval);
  uint64_t due = monotonicNanoseconds() + pause;
  while (!starterEnded || livingThreads() > 1) {
    const uint64_t now = monotonicNanoseconds();
    if (now >= due && !board().hasExited) {
      flushDevices(Flush::Finished);
      postDevices();
    }
    if (now >= due) {
      pause = std::min(10 * pause, interval);
      due = now + std::max(pause, postingShare * (monotonicNanoseconds() - now));
    }
    const bool hasEnded = starterEnded;
    const uint64_t wakeAt = hasEnded ? std::min(due, now + 20 * millisecond) : due;
    sleepWhile(&starterEnded, hasEnded, wakeAt - std::min(wakeAt, monotonicNanoseconds()));
  }
}

void *run(void *) {
  pthread_setname_np(pthread_self(), "pragmeter");
  const OverheadGuard guard;
  try {
    postUntilAlone();
  } catch (const std::bad_alloc &) {
    noteDevices("memory ran out, so GPU figures are kept only if the program reaches its exit");
  }
  runsIn = 0;
  return nullptr;
}

} // namespace

void startPoster() {
  if (!isMeasuring() || !settings().flushNanoseconds || !hasKeeper() ||
      std::ranges::none_of(valuesOf<DeviceApi>(), isWatched) ||
      runsIn.exchange(getpid()) == getpid())
    return;
  if (!hasStarterKey)
    hasStarterKey = pthread_key_create(&starterKey, onStarterEnd) == 0;
  starterEnded = !hasStarterKey || pthread_setspecific(starterKey, &starterKey) != 0;
  const SignalsBlocked blocked; // The program's signals never go to the new thread.
  if (pthread_t thread; pthread_create(&thread, nullptr, run, nullptr) == 0)
    pthread_detach(thread);
  else
    runsIn = 0;
}

long posterThreads() { return runsIn == getpid(); }

} // namespace pragmeter
