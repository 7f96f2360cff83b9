#pragma once

#include <atomic>

namespace pragmeter {

/// A word that one thread writes and any may read. Compiles to plain loads and stores.
template <typename T> class Relaxed {
public:
  constexpr Relaxed(T initial = T()) : value(initial) {}
  operator T() const { return value.load(std::memory_order_relaxed); }
  Relaxed &operator=(T next) {
    value.store(next, std::memory_order_relaxed);
    return *this;
  }
  void operator+=(T amount) { *this = *this + amount; }
  void operator-=(T amount) { *this = *this - amount; }

private:
  std::atomic<T> value;
};

} // namespace pragmeter
