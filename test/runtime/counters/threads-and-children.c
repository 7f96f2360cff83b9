// Each thread and each forked child counts its own page faults, and a child's exit leaves the
// parent's counters running.
// REQUIRES: perf-events
// RUN: %cc -O1 -pthread %s -o %t
// RUN: env PRAGMETER_EVENTS=perf::PAGE-FAULTS %check \
// RUN:   'sorted(count(t, "perf::PAGE-FAULTS") for t in row("touch").by_thread) == [100, 200, 300, 400]' \
// RUN:   'count(row("after"), "perf::PAGE-FAULTS") == 500' -- %t
#include "../../support/fresh-pages.h"

#include <pthread.h>
#include <sys/wait.h>

static void *touch(void *pages) {
  touchFreshPages(1);
  for (int i = 0; i < 2; i++)
#pragma meter region("touch") skip(1)
    touchFreshPages((size_t)pages);
  return NULL;
}

int main(void) {
  pthread_t threads[2];
  pthread_create(&threads[0], NULL, touch, (void *)100);
  pthread_create(&threads[1], NULL, touch, (void *)200);
  touch((void *)300);
  pthread_join(threads[0], NULL);
  pthread_join(threads[1], NULL);
  if (fork() == 0)
    return touch((void *)400) != NULL;
  wait(NULL);
  for (int i = 0; i < 2; i++)
#pragma meter region("after") skip(1)
    touchFreshPages(500);
}
