// exit and pthread_exit close the open regions, and the report still comes. After pthread_exit
// from main, nothing of ours keeps the process alive.
// RUN: %cc -pthread %s -o %t
// RUN: %rows %t | FileCheck %s
// RUN: %rows %t main-thread-leaves | FileCheck %s
// CHECK: {{^}}main calls=1
// CHECK-NEXT: main/loop calls=1 iterations=null
// CHECK-NEXT: {{^}}thread calls=1
// CHECK-NEXT: note: loop: iterations are unknown, because {{.*}} exit
// CHECK-NEXT: complete=true
#include <pthread.h>
#include <stdlib.h>

#pragma meter region("thread")
static void *run(void *unused) { pthread_exit(unused); }

// Through a pointer, so that the compiler cannot close the regions first.
static void (*volatile leave)(int) = exit;
static void leaveThread(int unused) { pthread_exit(NULL); }

#pragma meter region
int main(int argc, char **argv) {
  if (argc > 1)
    leave = leaveThread;
#pragma meter region("loop")
  for (;;) {
    pthread_t thread;
    pthread_create(&thread, NULL, run, NULL);
    pthread_join(thread, NULL);
    leave(0);
  }
}
