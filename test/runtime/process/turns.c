// Threads that take turns have the share and the rate of the time that they took together.
// RUN: %cc -pthread %s -o %t
// RUN: %check \
// RUN:   'abs(row("once").imbalance.elapsed_seconds / row("once").thread_seconds - 1) < 0.01' \
// RUN:   'abs(row("once").derived.gb_per_second * row("once").thread_seconds - 4) < 0.04' \
// RUN:   'abs(row("once").share * report.seconds / row("once").thread_seconds - 1) < 0.01' \
// RUN:   'row("often").derived.gb_per_second is None and row("often").share_is_lower_bound' \
// RUN:   'row("together").derived.gb_per_second * row("together").thread_seconds > 2 * 12' \
// RUN:   'abs(row("jobs").share * report.seconds / row("jobs").thread_seconds - 1) < 0.01' \
// RUN:   'any("took turns in " in note for note in report.notes)' -- %t
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t meeting;

static void *work(void *unused) {
  pthread_mutex_lock(&lock);
#pragma meter region("once") bytes(1e9)
  usleep(20000);
  pthread_mutex_unlock(&lock);
  for (int step = 0; step < 3; step++) {
    pthread_barrier_wait(&meeting);
#pragma meter region("together") bytes(1e9)
    usleep(100000);
    pthread_barrier_wait(&meeting);
    pthread_mutex_lock(&lock);
#pragma meter region("often") bytes(1e9)
    usleep(40000);
    pthread_mutex_unlock(&lock);
  }
  return unused;
}

static void *job(void *unused) {
  for (int call = 0; call < 2; call++)
#pragma meter region("jobs")
    usleep(5000);
  return unused;
}

int main(void) {
  pthread_t threads[4];
  pthread_barrier_init(&meeting, NULL, 4);
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
  for (int i = 0; i < 4; i++) {
    pthread_create(&threads[i], NULL, job, NULL);
    pthread_join(threads[i], NULL);
  }
}
