#pragma once

#include <ctime>
#include <mutex> // for std::scoped_lock
#include <pthread.h>

namespace pragmeter {

/// Needs no constructor or destructor, so it works at any point of the program's life.
class Mutex {
public:
  void lock() { pthread_mutex_lock(&native); }
  bool try_lock() { return pthread_mutex_trylock(&native) == 0; } // NOLINT(*-naming)
  void unlock() { pthread_mutex_unlock(&native); }

  bool becomesFreeWithin(unsigned seconds) {
    const timespec deadline{time(nullptr) + seconds, 0};
    const bool locked = pthread_mutex_timedlock(&native, &deadline) == 0;
    if (locked)
      unlock();
    return locked;
  }

private:
  pthread_mutex_t native = PTHREAD_MUTEX_INITIALIZER;
};

} // namespace pragmeter
