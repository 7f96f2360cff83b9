// Time in barriers is waiting, on master and workers alike, and a task that runs in one is not. Load
// can only lengthen a sleep, so each check is a lower bound or an identity.
// DEFINE: %{split} = %check \
// DEFINE:   'row("slow master").by_thread[0].busy_seconds >= 0.049 <= row("slow master").by_thread[1].wait_seconds' \
// DEFINE:   'row("slow worker").by_thread[1].busy_seconds >= 0.049 <= row("slow worker").by_thread[0].wait_seconds' \
// DEFINE:   'all(row(r).by_thread[1].wait_seconds >= 0.049 for r in ["explicit", "loop", "sections", "copy"])' \
// DEFINE:   'row("tasks").by_thread[1].busy_seconds >= row("tasks/task").thread_seconds >= 0.049' \
// DEFINE:   'all(t.seconds <= r.by_thread[0].seconds * 1.001 for r in report.regions if len(r.path) == 1 for t in r.by_thread)' \
// DEFINE:   'row("slow master").thread_seconds > row("slow master").seconds + 0.049' -- %t
// RUN: %with_libomp && %{split}
// RUN: %with_libgomp && %{split}
#include "Inputs/library.h"

#include <unistd.h>

static _Atomic int arrived;

/// The slow thread sleeps 50 ms, and as much again for the other to get into its barrier.
static void lag(int slow) {
  arrived++;
  if (!slow)
    return;
  while (arrived < 2)
    usleep(100);
  usleep(100000);
  arrived = 0;
}

static void slowMaster(int thread) { lag(thread == 0); }
static void slowWorker(int thread) { lag(thread == 1); }
static void nothing(int thread) {}

#pragma meter region
static void task(int thread) { usleep(10000); }

int main(void) {
#pragma meter region("slow master")
  inTeam(2, slowMaster);
#pragma meter region("slow worker")
  inTeam(2, slowWorker);
#pragma meter region("explicit")
  aroundBarrier(2, Explicit, slowMaster, nothing);
#pragma meter region("loop")
  aroundBarrier(2, AfterLoop, slowMaster, nothing);
#pragma meter region("sections")
  aroundBarrier(2, AfterSections, slowMaster, nothing);
#pragma meter region("copy")
  aroundBarrier(2, AfterCopy, slowMaster, nothing);
#pragma meter region("tasks")
  inTasks(2, 5, task);
}
