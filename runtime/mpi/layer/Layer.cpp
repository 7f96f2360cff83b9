#include "runtime/mpi/layer/Layer.h"

#include <ctime>
#include <pthread.h>

namespace pragmeter::mpi {
namespace {

constinit pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

} // namespace

constinit Layer layer;
constinit FreedHandles freedTypes, freedCommunicators;

[[gnu::cold, gnu::noinline]] void giveUp() {
  layer.isOff = true;
  layer.host.report(Obstacle::GaveUp);
}

// The holder may be waiting for a lock of MPI's, which we hold if we were called from a callback.
// So the wait is bounded, in two parts, lest a suspended job be taken for that.
[[gnu::noinline]] bool Lock::acquireMutex() {
  if (pthread_mutex_trylock(&mutex) == 0)
    return true;
  for (int round = 0; round < 2; ++round)
    if (const timespec deadline{time(nullptr) + 2, 0};
        pthread_mutex_timedlock(&mutex, &deadline) == 0)
      return true;
  giveUp();
  return false;
}

void Lock::releaseMutex() { pthread_mutex_unlock(&mutex); }

} // namespace pragmeter::mpi
