#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t meeting;

static void *work(void *unused) {
#pragma meter region("meet")
  pthread_barrier_wait(&meeting);
  pthread_mutex_lock(&lock);
#pragma meter region("write") bytes(1e7)
  usleep(10000);
  pthread_mutex_unlock(&lock);
  pthread_barrier_wait(&meeting);
  return unused;
}

int main(void) {
  pthread_t other;
  pthread_barrier_init(&meeting, 0, 2);
  pthread_create(&other, 0, work, 0);
  work(0);
  return pthread_join(other, 0);
}
