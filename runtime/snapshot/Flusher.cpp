#include "runtime/snapshot/Flusher.h"

#include "runtime/process/Process.h"
#include "runtime/snapshot/Output.h"
#include "runtime/system/Files.h"
#include "runtime/threads/ThreadState.h"

#include <algorithm>
#include <csignal>
#include <semaphore.h>
#include <unistd.h>

namespace pragmeter {
namespace {

constexpr uint64_t millisecond = 1'000'000, second = 1000 * millisecond;

constinit std::atomic<bool> running = false;
constinit std::atomic<bool> starterEnded = false;
constinit sem_t wakeUp = {};
constinit pthread_key_t starterKey = {};
constinit bool hasStarterKey = false;

/// 0 if unknown. A main thread that has called pthread_exit is still listed, as a zombie.
long livingThreads() {
  constexpr unsigned state = 3, threadCount = 20;
  const long listed = strtol(processStatField("self", threadCount).c_str(), nullptr, 10);
  return listed - (processStatField("self", state) == "Z");
}

void onStarterEnd(void *) {
  starterEnded = true;
  if (running)
    sem_post(&wakeUp);
}

void sleepUntil(uint64_t nanoseconds) {
  const timespec deadline{time_t(nanoseconds / second), long(nanoseconds % second)};
  sem_clockwait(&wakeUp, CLOCK_MONOTONIC, &deadline);
}

/// A process ends with its last thread. While the thread that started us lives, that is not us;
/// from then on we look, and return when it is.
void flushUntilAlone() {
  const uint64_t interval = settings().flushNanoseconds;
  // Early saves come sooner, so that a crash in the first seconds leaves a profile too.
  uint64_t pause = 10 * millisecond;
  uint64_t due = 0;
  while (!starterEnded || livingThreads() > 1) {
    const uint64_t now = monotonicNanoseconds();
    if (!due && hasEnteredRegion()) {
      due = now + std::min(pause, interval);
    } else if (due && now >= due) {
      saveProgress();
      // The next file must be in place by the time this one is `interval` old.
      const uint64_t took = monotonicNanoseconds() - now;
      pause = std::min(10 * pause, interval);
      due = now + std::max(pause - std::min(pause, took), 2 * took);
    }
    const uint64_t wake = due ? due : now + 3600 * second;
    sleepUntil(starterEnded ? std::min(wake, now + 20 * millisecond) : wake);
  }
}

void *run(void *) {
  pthread_setname_np(pthread_self(), "pragmeter");
  const OverheadGuard guard;
  try {
    flushUntilAlone();
  } catch (const std::bad_alloc &) {
    writeStandard(STDERR_FILENO, "pragmeter: out of memory; the profile is saved only at exit\n");
  }
  running = false;
  return nullptr;
}

} // namespace

void startFlusher() {
  if (running)
    return;
  sem_init(&wakeUp, 0, 0);
  if (!hasStarterKey)
    hasStarterKey = pthread_key_create(&starterKey, onStarterEnd) == 0;
  starterEnded = !hasStarterKey || pthread_setspecific(starterKey, &starterKey) != 0;

  // The new thread inherits this mask, so the program's signals never go to it.
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  running = true;
  pthread_t thread;
  const int error = pthread_create(&thread, nullptr, run, nullptr);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (error)
    running = false;
  else
    pthread_detach(thread);
  // Start-up tries once, and the first region again.
  if (error && hasEnteredRegion())
    writeStandard(STDERR_FILENO,
                  "pragmeter: cannot start a thread for PRAGMETER_FLUSH, so the profile "
                  "is saved only at exit\n");
}

void beginFlushing() {
  if (running)
    sem_post(&wakeUp);
}

void forgetFlusher() { running = false; }

bool programHasThreads() { return livingThreads() != 1 + running; }

} // namespace pragmeter
