// A fork may come while other threads and the flush hold the runtime's locks.
// RUN: %cc -pthread %s -o %t
// RUN: env PRAGMETER_FLUSH=0.001 %check 'row("child").calls == 100' report.complete -- %t
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma meter region
static void *brief(void *unused) { return unused; }

static void *churn(void *unused) {
  for (pthread_t thread; pthread_create(&thread, NULL, brief, NULL) == 0;)
    pthread_join(thread, NULL);
  return unused;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, churn, NULL);
  for (int round = 0, status = 0; round < 100; round++) {
    if (fork() == 0)
#pragma meter region("child")
      exit(0);
    if (wait(&status) < 0 || status)
      return 1;
  }
}
