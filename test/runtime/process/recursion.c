// Direct and mutual recursion a million deep: every call counted, time once, and no new paths.
// RUN: %cc -O1 -pthread %s -o %t
// RUN: %check 'len(report.regions) == 3' 'row("direct").calls == 1000000' \
// RUN:   'row("ping").calls == row("ping/pong").calls == 500000' \
// RUN:   'row("direct").seconds + row("ping").seconds <= report.seconds' \
// RUN:   'not any("stop" in note for note in report.notes)' -- %t
#include <pthread.h>

#pragma meter region
static int direct(int depth) { return depth > 1 ? direct(depth - 1) + 1 : 0; }

static int pong(int depth);
#pragma meter region
static int ping(int depth) { return pong(depth - 1) + 1; }
#pragma meter region
static int pong(int depth) { return depth > 1 ? ping(depth - 1) + 1 : 0; }

static void *run(void *unused) {
  direct(1000000);
  ping(1000000);
  return unused;
}

int main(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 20);
  return pthread_create(&thread, &attributes, run, 0) || pthread_join(thread, 0);
}
