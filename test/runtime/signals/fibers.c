// A fiber's regions count only while it runs, below the region that runs it.
// RUN: %cc -O2 -pthread %s -o %t
// RUN: %check 'row("main/schedule/task").calls == 2 and row("main/schedule/task/step").calls == 8' \
// RUN:   'row("main/schedule/task").iterations is None and row("main/schedule/pause").calls == 4' \
// RUN:   '0.04 <= row("main/schedule/task").seconds < row("main/schedule/pause").seconds' \
// RUN:   'row("main/drain/task").calls == 0 and row("main/drain/task/step").calls == 1' \
// RUN:   'row("task/step").calls == 1' 'not any("stop" in note for note in report.notes)' -- %t
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>

static ucontext_t home, fibers[2];

#pragma meter region
static void task(int self) {
  for (int i = 0; i < 5; i++)
#pragma meter region("step")
  {
    usleep(5000);
    if (i < 4)
      swapcontext(&fibers[self], &home);
  }
}

static void *finishOnOtherThread(void *unused) {
  swapcontext(&home, &fibers[1]);
  return unused;
}

#pragma meter region
int main(void) {
  char stacks[2][1 << 16];
  for (int i = 0; i < 2; i++) {
    getcontext(&fibers[i]);
    fibers[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = sizeof stacks[i]};
    fibers[i].uc_link = &home;
    makecontext(&fibers[i], (void (*)(void))task, 1, i);
  }
#pragma meter region("schedule")
  for (int round = 0; round < 4; round++) {
    swapcontext(&home, &fibers[0]);
    swapcontext(&home, &fibers[1]);
#pragma meter region("pause")
    usleep(150000);
  }
#pragma meter region("drain")
  swapcontext(&home, &fibers[0]);
  pthread_t thread;
  return pthread_create(&thread, NULL, finishOnOtherThread, NULL) || pthread_join(thread, NULL);
}
