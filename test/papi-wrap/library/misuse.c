// Mistakes are named once, the program runs on, and a count that cannot be right is absent.
// RUN: gcc -pthread %s -o %t %papi_wrap
// RUN: env PRAGMETER_EVENTS=os::CONTEXT-SWITCHES %t 2>&1 | FileCheck %s
#include <assert.h>
#include <errno.h>
#include <papi_wrap.h>
#include <pthread.h>
#include <stddef.h>

static int handed;
static void *stop(void *unused) {
  pw_stop_collector(handed);
  return unused;
}

int main(void) {
  int open = pw_new_collector("open\033[2J");
  handed = pw_new_collector("handed");
  errno = EDOM;
  for (int i = 0; i < 2; ++i) {
    pw_start_collector(-1);
    pw_stop_collector(2);
    pw_stop_collector(open);
  }
  assert(errno == EDOM);
  pw_start_collector(open);
  pw_start_collector(handed);
  pthread_t thread;
  pthread_create(&thread, NULL, stop, NULL);
  pthread_join(thread, NULL);
  pw_print();
}

// CHECK:      pragmeter: -1 is not a handle from pw_new_collector
// CHECK-NEXT: pragmeter: collector 'open\x1b[2J' was stopped without a start
// CHECK-NEXT: pragmeter: collector 'open\x1b[2J' is still running
// CHECK-NEXT: pragmeter: collector 'handed' has no counts
// CHECK:      Collector handed :: wall time {{[0-9.e-]*[1-9][0-9.e-]*}} seconds
// CHECK:      [ - ] os::CONTEXT-SWITCHES
