// A thread's first region, a new call path, and the report at exit need about 1 kB of stack.
// RUN: %cc -O2 -Wl,-z,now %s -o %t
// RUN: %t | FileCheck %s
// RUN: (ulimit -f 100; %t) | FileCheck %s
// RUN: echo 'exclude name other' > %t.filter && env PRAGMETER_FILTER=%t.filter PRAGMETER_TRACE=1 PRAGMETER_OUTPUT=%t.d %t | FileCheck %s
// CHECK: fits
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

enum { Size = 1 << 16, Paint = 0x5a };
static ucontext_t home, fiber;
static volatile int leaves;

#pragma meter region
__attribute__((noinline)) static void inner(void) { __asm__ volatile(""); }

static void body(void) {
#pragma meter region("outer")
  inner();
  if (leaves)
    exit(0);
}

/// In a child, so that the stack can be looked at after its exit.
static int stackUsed(int leave) {
  char *stack = mmap(NULL, Size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  for (int at = 0; at < Size; at++)
    stack[at] = Paint;
  if (fork() == 0) {
    leaves = leave;
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = Size};
    fiber.uc_link = &home;
    makecontext(&fiber, body, 0);
    swapcontext(&home, &fiber);
    _exit(0);
  }
  wait(NULL);
  int untouched = 0;
  while (stack[untouched] == Paint)
    untouched++;
  return Size - untouched;
}

int main(void) {
  const int regions = stackUsed(0), withExit = stackUsed(1);
  printf("%s: %d and %d bytes\n", regions < 1536 && withExit < 1536 ? "fits" : "too much", regions,
         withExit);
}
