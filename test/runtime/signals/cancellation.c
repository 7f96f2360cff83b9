// The runtime's system calls are no cancellation points: the thread ends at its own.
// RUN: %cc -pthread %s -o %t && env PRAGMETER_EVENTS=os %rows %t | FileCheck %s
// CHECK: doomed calls=3
#include <pragmeter/pragmeter.h>
#include <pthread.h>

static void *run(void *unused) {
  pthread_cancel(pthread_self());
  for (int i = 0; i < 3; i++)
#pragma meter region("doomed")
    pragmeter_flush();
  pthread_testcancel();
  return unused;
}

int main(void) {
  pthread_t thread;
  void *result;
  pthread_create(&thread, NULL, run, NULL);
  pthread_join(thread, &result);
  return result != PTHREAD_CANCELED;
}
