// Rates and means are absent where the time and the work cover different spans.
// RUN: %cc -pthread %s -o %t
// RUN: env PRAGMETER_EVENTS=os %check \
// RUN:   'row("in turn").work.flops == 3 and row("in turn").derived.gflops_per_second is None' \
// RUN:   'any("threads ran one after another" in note for note in report.notes)' \
// RUN:   'row("whole").derived.gflops_per_second > 0 and row("whole").mean_seconds > 0' \
// RUN:   'row("left").derived.gflops_per_second is None' \
// RUN:   'row("open").calls == 3 and row("open").mean_seconds is None' \
// RUN:   'row("open").derived.gflops_per_second is None' \
// RUN:   'count(row("open"), "perf::TASK-CLOCK") > 0' \
// RUN:   'any("only the calls that had finished" in note for note in report.notes)' -- %t
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

static sem_t stuck;

#pragma meter region("in turn") flops(1)
static void *once(void *unused) { return unused; }

static void *neverEnds(void *unused) {
  for (int call = 0;; call++) {
#pragma meter region("open") flops(1)
    if (call == 2 && !sem_post(&stuck))
      pause();
    else
      usleep(1000);
  }
  return unused;
}

int main(void) {
  pthread_t thread;
  for (int i = 0; i < 3; i++) {
    pthread_create(&thread, NULL, once, NULL);
    pthread_join(thread, NULL);
  }
  sem_init(&stuck, 0, 0);
  pthread_create(&thread, NULL, neverEnds, NULL);
#pragma meter region("whole") flops(1)
  sem_wait(&stuck);
#pragma meter region("left") flops(1)
  exit(0);
}
