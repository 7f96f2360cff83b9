// What is too much for sampling costs the program nothing, and is counted.
// REQUIRES: sampling
// RUN: %cc -O1 %s -o %t -pthread
// RUN: env PRAGMETER_RUN_ID=harmless-$$ %check 'row("faults").calls == 40000' \
// RUN:   'row("faults").blocked_seconds is None' \
// RUN:   'any("the kernel dropped" in note for note in report.notes)' -- %t full
// RUN: %check 'row("thread").calls == 2000' 'share(row("last"), function="main") > 0.8' -- %t many
// RUN: %check 'row("turns").iterations == 200000 and row("turns").blocked_seconds is None' \
// RUN:   'any("left the CPU so often" in note for note in report.notes)' -- %t switches
// RUN: %check 'share(row("brief"), function="brief") + share(row("brief"), module="[not watched]") > 0.8' \
// RUN:   'sum(one["count"] for one in row("brief").samples) > 150' -- %t brief
// RUN: %check 'share(row("own"), function="main") > 0.8' -- %t profiler
// RUN: %check 'share(row("child"), function="main") > 0.8' 'share(row("parent"), function="main") > 0.8' -- %t child
#define _GNU_SOURCE
#include "../keeper/Inputs/keeper.h"
#include "Inputs/spin.h"
#include "Inputs/watched.h"
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>

static pthread_barrier_t all;
static sem_t ping, pong;
static volatile int ticks;

static void *meet(void *unused) {
  for (int i = 0; i < 2; i++)
#pragma meter region("thread")
    pthread_barrier_wait(&all), usleep(200000);
  return unused;
}

void *brief(void *unused) {
#pragma meter region("brief")
  SPIN(0.001);
  return unused;
}

static void *answer(void *unused) {
  for (;;)
    sem_wait(&ping), sem_post(&pong);
}

static void tick(int signal) {
#pragma meter region("handler")
  ticks++;
}

int main(int count, char **words) {
  awaitRing();
  pthread_t threads[1000];
  if (!strcmp(words[1], "full")) {
    const int keeper = findKeeper();
    char *pages = mmap(0, 40000 << 12, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    kill(keeper, SIGSTOP);
    for (int page = 0; page < 40000; page++)
#pragma meter region("faults")
      *pages = 1, madvise(pages, 4096, MADV_DONTNEED);
    kill(keeper, SIGCONT);
    for (int i = 0; i < 50; i++) // The kernel tells of a loss once there is room again.
      usleep(10000);
  } else if (!strcmp(words[1], "many")) {
    pthread_barrier_init(&all, 0, 1000);
    for (int i = 0; i < 1000; i++)
      if (pthread_create(threads + i, 0, meet, 0))
        return 1;
    for (int i = 0; i < 1000; i++)
      pthread_join(threads[i], 0);
#pragma meter region("last")
    SPIN(0.2);
  } else if (!strcmp(words[1], "brief")) {
    for (int i = 0; i < 800; i++)
      pthread_create(threads, 0, brief, 0), pthread_join(threads[0], 0);
  } else if (!strcmp(words[1], "switches")) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    sem_init(&ping, 0, 0), sem_init(&pong, 0, 0);
    pthread_create(threads, 0, answer, 0);
#pragma meter region("turns")
    for (int i = 0; i < 200000; i++)
      sem_post(&ping), sem_wait(&pong);
  } else if (!strcmp(words[1], "profiler")) {
    signal(SIGPROF, tick);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, 0);
#pragma meter region("own")
    SPIN(0.3);
    return ticks == 0;
  } else {
    int status = 0;
    if (fork() == 0) {
      awaitRing();
#pragma meter region("child")
      SPIN(0.2);
      _exit(0);
    }
#pragma meter region("parent")
    SPIN(0.2);
    wait(&status);
    usleep(300000);
    return status;
  }
}
