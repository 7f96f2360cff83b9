// Killed at 200 random moments while it saves without pause, a process never leaves an unreadable
// profile.
// RUN: %cc -O1 -pthread %s -o %t && python3 %S/Inputs/kill_at_random.py 200 %t
#include <pragmeter/pragmeter.h>
#include <pthread.h>
#include <unistd.h>

#define TWICE(inner) _Pragma("meter region") inner; _Pragma("meter region") inner;

static void third(void) { TWICE(usleep(1)) TWICE(usleep(1)) }
static void second(void) { TWICE(third()) TWICE(third()) }

#pragma meter region
static void *work(void *unused) {
  for (;;) {
    TWICE(second()) TWICE(second())
  }
}

#pragma meter region
int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
  pragmeter_flush();
  if (write(1, "saved\n", 6) == 6)
    for (;;)
      pragmeter_flush();
}
