// Regions that longjmp leaves are closed by the next start, wherever it comes from: the same call,
// an earlier sibling, or a deeper frame. They are never taken for recursion or for parents.
// RUN: %cc -O0 -pthread %s -o %t && %rows --show=calls,recursive_calls %t | FileCheck %s
// RUN: %cc -O2 -pthread %s -o %t && %rows --show=calls,recursive_calls %t | FileCheck %s
// RUN: env PRAGMETER_CLOCK=system %rows --show=calls,recursive_calls %t | FileCheck %s
// CHECK: {{^}}again calls=200000 recursive_calls=0
// CHECK-NEXT: {{^}}first calls=200000 recursive_calls=0
// CHECK-NEXT: {{^}}second calls=200000 recursive_calls=0
// CHECK-NEXT: {{^}}shallow calls=200000 recursive_calls=0
// CHECK-NEXT: {{^}}deep calls=200000 recursive_calls=0
// CHECK-NEXT: note: 600000 regions were left without a stop
#include <pthread.h>
#include <setjmp.h>

#define APART __attribute__((noinline)) static

static jmp_buf back;
APART void escape(void) { longjmp(back, 1); }
static void (*volatile leave)(void) = escape;

#pragma meter region
APART void again(void) { leave(); }

APART void siblings(void) {
#pragma meter region("first")
  ;
#pragma meter region("second")
  leave();
}

#pragma meter region
APART void shallow(void) { leave(); }

#pragma meter region
APART void deep(void) {}

APART void goDeeper(void) {
  volatile char room[256] = {0};
  deep();
  room[0]++;
}

static void *run(void *unused) {
  enum { Rounds = 100000 };
  for (volatile int i = 0; i < Rounds; i++)
    if (!setjmp(back))
      again();
  for (volatile int i = 0; i < Rounds; i++)
    if (!setjmp(back))
      siblings();
  for (volatile int i = 0; i < Rounds; i++) {
    if (!setjmp(back))
      shallow();
    goDeeper();
  }
  return unused;
}

int main(void) {
  pthread_t thread;
  run(0);
  return pthread_create(&thread, 0, run, 0) || pthread_join(thread, 0);
}
