// Programs of about a second, each of one kind, with a region around every step.
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { WORDS = 1 << 22, PAGE = 4096 };
static double from[WORDS], to[WORDS];
static volatile double sink = 1;
static sem_t ping, pong;

__attribute__((noinline, aligned(64))) static void compute(void) {
  double value = sink;
  for (int i = 0; i < 1000000; i++)
    value = value * 0.999 + 0.001;
  sink = value;
}

__attribute__((noinline, aligned(64))) static void memory(void) {
  for (int i = 0; i < WORDS; i++)
    to[i] += from[i] += 1;
  sink = to[(int)sink & 1];
}

static void faults(void) {
  const size_t bytes = (size_t)1024 * PAGE;
  volatile char *pages = mmap(0, bytes, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (size_t at = 0; at < bytes; at += PAGE)
    pages[at] = 1;
  munmap((void *)pages, bytes);
}

static void switches(void) {
  for (int i = 0; i < 300; i++) {
    sem_post(&ping);
    sem_wait(&pong);
  }
}

static void *answer(void *unused) {
  while (sem_wait(&ping) == 0)
    sem_post(&pong);
  return unused;
}

static void startPartner(void) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  sem_init(&ping, 0, 0);
  sem_init(&pong, 0, 0);
  pthread_t thread;
  pthread_create(&thread, 0, answer, 0);
}

int main(int count, char **words) {
  const char *shape = count > 1 ? words[1] : "";
  void (*const step)(void) = strcmp(shape, "memory") == 0     ? memory
                             : strcmp(shape, "faults") == 0   ? faults
                             : strcmp(shape, "switches") == 0 ? switches
                                                              : compute;
  if (step == switches)
    startPartner();
  for (int i = 0; i < 600; i++)
#pragma meter region("step")
    step();
}
