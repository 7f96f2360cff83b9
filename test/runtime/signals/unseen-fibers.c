// Where a fiber is switched by means that the runtime does not see, its time is absent, and its
// host's regions keep their place.
// RUN: %cc -O2 %s -o %t
// RUN: %check 'row("main/produce").calls == 1 and row("main/produce").seconds is None' \
// RUN:   'row("main/consume").calls == 4 and row("main/consume").seconds >= 0.004' \
// RUN:   'any("produce: the time is unknown, because a fiber" in note for note in report.notes)' -- %t
#include <ucontext.h>
#include <unistd.h>

static ucontext_t home, fiber;
static char stack[1 << 16];

__attribute__((noinline)) static void jump(ucontext_t *from, ucontext_t *to) {
  volatile int isBack = 0;
  getcontext(from);
  if (!isBack++)
    setcontext(to);
}

#pragma meter region
static void produce(void) {
  for (int i = 0; i < 3; i++)
    jump(&fiber, &home);
}

#pragma meter region
__attribute__((noinline)) static void consume(void) { usleep(1000); }

#pragma meter region
int main(void) {
  getcontext(&fiber);
  fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  fiber.uc_link = &home;
  makecontext(&fiber, produce, 0);
  for (int i = 0; i < 4; i++) {
    jump(&home, &fiber);
    consume();
  }
}
