// A region gives its function an unwinding table. A thread that is cancelled between the calls that
// the table lists still ends quietly, and exceptions and destructors work as before.
// RUN: for level in -O0 -O2 '-O2 -flto'; do %cxx $level -pthread %s -o %t && %rows --show=calls %t | FileCheck %s || exit; done
// CHECK-DAG: {{^}}spins calls=1
// CHECK-DAG: {{^}}waits calls=1
// CHECK-DAG: {{^}}catches/throws calls=1
// CHECK-NOT: note
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

volatile bool isInside, wasDestroyed;
void (*volatile mayThrow)() = [] {};

struct Guard {
  ~Guard() { wasDestroyed = true; }
};

#pragma meter region
static void *spins(void *) {
  mayThrow();
  pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, nullptr);
  for (;;)
    isInside = true;
}

#pragma meter region
static void *waits(void *) {
  const Guard guard;
  for (isInside = true;;)
    pause();
}

#pragma meter region
static void throws() { throw 1; }

#pragma meter region
static bool catches() {
  try {
    throws();
  } catch (int) {
    return true;
  }
  return false;
}

static bool cancel(void *(*work)(void *)) {
  pthread_t thread;
  isInside = false;
  pthread_create(&thread, nullptr, work, nullptr);
  while (!isInside)
    sched_yield();
  pthread_cancel(thread);
  void *result = nullptr;
  pthread_join(thread, &result);
  return result == PTHREAD_CANCELED;
}

int main() { return !(cancel(spins) && cancel(waits) && wasDestroyed && catches()); }
