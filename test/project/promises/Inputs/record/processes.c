// Sampling, recursion, pooled threads, a forked child, and work that is no amount.
#include <math.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

volatile int sink;

__attribute__((noinline)) void hot(void) { ++sink; }

#pragma meter region
void descend(int depth) {
  if (depth)
    descend(depth - 1);
}

#pragma meter region
void *worker(void *nothing) { return nothing; }

int main(void) {
  for (int i = 0; i < 200000; ++i)
    hot();
  descend(3);
#pragma meter region("no amount: \"é\"") flops(NAN) bytes(8)
  ++sink;
  for (int i = 0; i < 1030; ++i) {
    pthread_t thread;
    pthread_create(&thread, 0, worker, 0);
    pthread_join(thread, 0);
  }
  if (fork() == 0) {
    descend(1);
    return 0;
  }
  wait(0);
}
