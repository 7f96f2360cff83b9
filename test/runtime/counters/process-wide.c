// A counter of the whole process is counted once, however many threads are in a region, and whether
// they are there together or in turns. It needs no perf events, and so holds on any CPU.
// REQUIRES: papi
// RUN: %cc -O1 -fopenmp -pthread %s -lsde -o %t
// RUN: env PRAGMETER_EVENTS=sde:::T::n,os OMP_WAIT_POLICY=passive %check \
// RUN:   'report.events[0] == {"name": "sde:::T::n", "unit": "", "scope": "process", "combine": "sum"}' \
// RUN:   'report.events[1] == {"name": "perf::TASK-CLOCK", "unit": "ns", "scope": "thread", "combine": "sum"}' \
// RUN:   'count(row("team"), "sde:::T::n") == 1000' 'count(row("together"), "sde:::T::n") == 1000' \
// RUN:   'count(row("in turns"), "sde:::T::n") == 1100' 'count(row("child"), "sde:::T::n") == 5' \
// RUN:   'all(count(t, "sde:::T::n") is None for t in row("team").by_thread)' \
// RUN:   'count(row("open"), "sde:::T::n") == 7' -- %t
//
// Over two call paths, it is known where one thread took both, and else it might be counted twice.
// RUN: rm -rf %t.out && env PRAGMETER_EVENTS=sde:::T::n PRAGMETER_OUTPUT=%t.out %t 2> /dev/null
// RUN: pragmeter report --flat --format=csv --columns=sde:::T::n %t.out | FileCheck %s
// CHECK-DAG: {{^serial,.*\.c,[0-9]+,6,,$}}
// CHECK-DAG: {{^anywhere,.*\.c,[0-9]+,,,$}}
#include <assert.h>
#include <pragmeter/pragmeter.h>
#include <pthread.h>
#include <sde_lib.h>
#include <sys/wait.h>
#include <unistd.h>

static long long n = 40;

static void add(int amount) { __atomic_fetch_add(&n, amount, __ATOMIC_SEQ_CST); }

static void *takeTurn(void *unused) {
#pragma meter region("in turns")
  add(1);
  add(100);
  return unused;
}

#pragma meter region
static void serial(void) { add(3); }

#pragma meter region
static void *anywhere(void *unused) { return unused; }

static void onThread(void *(*body)(void *)) {
  pthread_t thread;
  pthread_create(&thread, NULL, body, NULL);
  pthread_join(thread, NULL);
}

int main(void) {
  papi_sde_register_counter(papi_sde_init("T"), "n", PAPI_SDE_RO | PAPI_SDE_DELTA,
                            PAPI_SDE_long_long, &n);
  // The thread that starts the counter ends, and so many follow that they are pooled.
  for (int i = 0; i < 1100; i++)
    onThread(takeTurn);

  if (fork() == 0) {
#pragma meter region("child")
    add(5);
    return 0;
  }
  wait(NULL);

#pragma meter region("team")
#pragma omp parallel num_threads(4)
  add(250);

#pragma omp parallel num_threads(4)
  {
#pragma meter region("together")
    {
      add(125);
#pragma omp barrier
      add(125);
    }
  }

  serial();
  onThread(anywhere);
#pragma meter region("open")
  {
    int64_t sofar = 0;
    serial();
    anywhere(NULL);
    assert(pragmeter_region_counter("open", "sde:::T::n", &sofar) == 0 && sofar == 3);
    add(4);
  }
}
