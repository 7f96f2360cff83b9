// A thread's first region may come from a handler that has interrupted malloc, on any stack.
// Counters cannot be started there, so with events that call goes unmeasured.
// RUN: %cc -O2 -pthread %s -o %t
// RUN: %check 'sum(r.calls for r in report.regions if r.name == "handler") == 200' -- %t
// RUN: env PRAGMETER_TRACE=1 %check 'sum(r.calls for r in report.regions if r.name == "handler") == 200' -- %t
// RUN: env PRAGMETER_EVENTS=os::CONTEXT-SWITCHES %check 'row("worker/handler").calls == 100' \
// RUN:   'any("100 calls were not measured: a signal handler" in note for note in report.notes)' -- %t
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static char *signalStack;
static volatile sig_atomic_t ready, done;

#pragma meter region
static void handler(int signal) { done = 1; }

static void allocate(void) {
  for (ready = 1; !done;) {
    void *volatile block = malloc(5000);
    free(block);
  }
}

static void *run(void *way) {
  if ((long)way & 1)
    sigaltstack(&(stack_t){.ss_sp = signalStack, .ss_size = 1 << 16}, NULL);
  if ((long)way & 2) {
#pragma meter region("worker")
    allocate();
  } else {
    allocate();
  }
  return NULL;
}

int main(void) {
  signalStack = mmap(NULL, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
  for (long way = 0; way < 200; way++) {
    pthread_t thread;
    ready = done = 0;
    pthread_create(&thread, NULL, run, (void *)way);
    while (!ready)
      usleep(50);
    pthread_kill(thread, SIGUSR1);
    pthread_join(thread, NULL);
  }
}
