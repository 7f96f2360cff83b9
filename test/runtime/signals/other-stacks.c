// A region on a fiber's stack or a signal stack is not taken as proof that its parents are gone,
// whether that stack lies above or below.
// RUN: %cc -pthread %s -o %t && %rows --show=calls %t | FileCheck %s --implicit-check-not=stop
// CHECK: {{^}}outer calls=2
// CHECK-NEXT: {{^}}outer/fiber calls=2
// CHECK-NEXT: {{^}}outer/handler calls=2
#include <pthread.h>
#include <signal.h>
#include <ucontext.h>

enum { Size = 1 << 18 };
static ucontext_t home, away;

#pragma meter region
static void fiber(void) {}
#pragma meter region
static void handler(int signal) {}

#pragma meter region
__attribute__((noinline)) static void outer(void) {
  swapcontext(&home, &away);
  raise(SIGUSR1);
}

static void *run(void *fiberStack) {
  char signalStack[Size];
  sigaltstack(&(stack_t){.ss_sp = signalStack, .ss_size = Size}, 0);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, 0);
  getcontext(&away);
  away.uc_stack = (stack_t){.ss_sp = fiberStack, .ss_size = Size};
  away.uc_link = &home;
  makecontext(&away, fiber, 0);
  outer();
  sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, 0);
  return 0;
}

int main(void) {
  static char below[Size];
  char above[Size];
  pthread_t thread;
  run(below);
  return pthread_create(&thread, 0, run, above) || pthread_join(thread, 0);
}
