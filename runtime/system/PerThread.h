// All of a library's thread_local data counts as static TLS if any of it does, as the fast path's
// must. A process that loads libraries with dlopen has under 2 kB of that for all of them together,
// so whatever else belongs to a thread is kept here.
#pragma once

#include <atomic>
#include <climits>
#include <cstdlib>
#include <new>
#include <pthread.h>
#include <type_traits>

namespace pragmeter {

/// Each thread's value starts as `T{}`. The first use on a thread allocates.
template <typename T> class PerThread {
public:
  T &operator*() {
    const unsigned known = keyAfter.load(std::memory_order_acquire);
    void *value = known ? pthread_getspecific(known - 1) : nullptr;
    return value ? static_cast<Slot *>(value)->value : create();
  }
  T *operator->() { return &**this; }

private:
  static_assert(std::is_trivially_destructible_v<T>);

  struct Slot {
    T value;
    pthread_key_t key;
    int rounds;
  };

  /// Other destructors may still need the value, so it waits for some rounds of them.
  static void onThreadEnd(void *given) {
    auto *slot = static_cast<Slot *>(given);
    if (++slot->rounds == PTHREAD_DESTRUCTOR_ITERATIONS - 1 ||
        pthread_setspecific(slot->key, slot) != 0)
      free(slot);
  }

  [[gnu::noinline]] T &create() {
    pthread_key_t key = 0;
    if (unsigned none = 0; !keyAfter && pthread_key_create(&key, onThreadEnd) == 0)
      if (!keyAfter.compare_exchange_strong(none, key + 1))
        pthread_key_delete(key);
    void *memory = keyAfter ? malloc(sizeof(Slot)) : nullptr;
    if (memory && pthread_setspecific(keyAfter - 1, memory) == 0)
      return (new (memory) Slot{T{}, keyAfter - 1, 0})->value;
    free(memory);
    return lastResort;
  }

  std::atomic<unsigned> keyAfter = 0; ///< The key plus 1.
  T lastResort{};
};

} // namespace pragmeter
