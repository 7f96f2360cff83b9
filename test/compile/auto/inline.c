// Untimed calls are counted by instructions in the program. Counts and call paths stay exact,
// whatever comes between them. Without sampling, every call goes through the runtime.
// RUN: for cc in clang gcc %if x86-64 %{ 'clang -masm=intel -fno-integrated-as' 'gcc -masm=intel' %}; do \
// RUN:   %{auto} $cc -O2 -pthread %s -o %t && for sampling in on off; do PRAGMETER_SAMPLING=$sampling %check \
// RUN:   '[row(f"main/{name}/{name}: loop at inline.c:{line}/middle/hot").calls for name, line in (("left", 42), ("right", 47))] == [200000, 400000]' \
// RUN:   'row("main/left/left: loop at inline.c:42/middle/hot/hot: loop at inline.c:32").iterations == 400000' \
// RUN:   'row("main/jumping/thrower").calls == 100000 and row("main/jumping/hot").calls == 100000' \
// RUN:   'row("main/jumping/thrower/hot").calls == 100000' \
// RUN:   'row("main/warming/warm/hot").calls == 100000 and row("main/warming/warm/hot").skipped == 50000' \
// RUN:   'row("main/fib").calls == 242785 and row("worker/fib").calls == 242785' \
// RUN:   'row("main/ping").calls == 100001 and row("main/ping/pong").calls == 100000' \
// RUN:   'row("main/forking/hot").calls == 100000' \
// RUN:   'sum(r.calls for r in report.regions if r.name == "tick") == 1000000' \
// RUN:   -- %t || exit; done; done
#define _GNU_SOURCE
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define KEEP __attribute__((noinline))
#define TIMES(n) _Pragma("meter ignore") for (int i = 0; i < (n); i++)
volatile int sink;
jmp_buf back;

/* Both paths to it have the same frames and the same last call. */

KEEP void hot(int n) {
  for (int i = 0; i < n; i++)
    sink = i;
}

KEEP void middle(void) {
  hot(2);
  sink = 0;
}

KEEP void left(void) {
  for (int i = 0; i < 100; i++)
    middle();
}

KEEP void right(void) {
  for (int i = 0; i < 200; i++)
    middle();
}

KEEP void thrower(void) {
  hot(1);
  longjmp(back, 1);
}

KEEP void jumping(void) {
  if (!setjmp(back))
    thrower();
  hot(1);
  sink = 0;
}

KEEP void warming(void) {
#pragma meter region("warm") skip(1)
  {
    TIMES(50000) hot(1);
  }
}

KEEP long fib(int n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

KEEP void *worker(void *unused) {
  sink = fib(25);
  return unused;
}

KEEP int pong(int n);
KEEP int ping(int n) {
  return n ? pong(n - 1) + sink : 0;
}
int pong(int n) {
  return ping(n) + sink;
}

/* The child has no handlers run, and leaves an untimed call. */
KEEP long split(int now) {
  return now ? syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) : sink | 1;
}

KEEP int forking(void) {
  long child = 1;
  TIMES(100000) {
    if (child && !split(i == 50000))
      child = 0;
    hot(1);
  }
  if (!child)
    _exit(0);
  int status = 1;
  wait(&status);
  return status;
}

volatile int ticksLeft = 1000000;
KEEP void tick(void) {
  sink = 0;
}

#pragma meter ignore
void takeTick(int signal) {
  if (__atomic_sub_fetch(&ticksLeft, 1, __ATOMIC_RELAXED) >= 0)
    tick();
  sink = signal;
}

int main(void) {
  TIMES(2000) left(), right();
  TIMES(100000) jumping();
  TIMES(3) warming();
  pthread_t thread;
  pthread_create(&thread, 0, worker, 0);
  sink = fib(25);
  pthread_join(thread, 0);
  sink = ping(100000);
  const int status = forking();

  signal(SIGALRM, takeTick);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, 0);
#pragma meter ignore
  while (ticksLeft > 0)
    takeTick(0);
  signal(SIGALRM, SIG_IGN);
  return status;
}
