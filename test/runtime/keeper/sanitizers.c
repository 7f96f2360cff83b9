// A program is as clean under the sanitizers as its plain build, while its profile is being saved.
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d
// DEFINE: %{run} = env PRAGMETER_FLUSH=0.001 pragmeter run -- %t 2>&1 | FileCheck %s --implicit-check-not=Sanitizer
// RUN: %cc -pthread -fsanitize=thread %s -o %t && %{run}
// RUN: %cc -pthread -fsanitize=address %s -o %t && %{run}
// RUN: %cc -pthread -fsanitize=leak %s -o %t && %{run}
// CHECK: status 0
// CHECK: step{{[ *]+}}60
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *steps(void *unused) {
  for (int i = 0; i < 20; i++)
#pragma meter region("step")
    usleep(1000);
  return unused;
}

int main(void) {
  pthread_t thread;
  int status = -1;
  steps(NULL);
  if (fork() == 0)
    exit(pthread_create(&thread, NULL, steps, NULL) || pthread_join(thread, NULL));
  wait(&status);
  printf("status %d\n", status);
  return pthread_create(&thread, NULL, steps, NULL) || pthread_join(thread, NULL);
}
