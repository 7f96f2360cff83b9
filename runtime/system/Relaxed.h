#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

namespace pragmeter {

/// Keeps the compiler from reordering steps that a signal handler may come between.
[[gnu::always_inline]] inline void inThisOrder() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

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

  /// As +=, but loses nothing if a signal handler adds too.
  void bump(T amount = 1) {
#if defined(__x86_64__)
    if constexpr (std::is_integral_v<T>) {
      asm volatile("add %1, %0" : "+m"(value) : "r"(amount) : "cc");
      return;
    }
#endif
    fetchAndBump(amount);
  }

  /// Also returns the value before.
  T fetchAndBump(T amount = 1) {
#if defined(__x86_64__)
    // One instruction is enough, and needs no lock.
    if constexpr (std::is_integral_v<T>) {
      asm volatile("xadd %0, %1" : "+r"(amount), "+m"(value)::"cc");
      return amount;
    } else {
      auto seen = std::bit_cast<uint64_t>(T(*this));
      // NOLINTNEXTLINE(bugprone-infinite-loop): the instruction sets it.
      for (bool stored = false; !stored;)
        asm volatile("cmpxchg %3, %1"
                     : "+a"(seen), "+m"(value), "=@ccz"(stored)
                     : "r"(std::bit_cast<uint64_t>(std::bit_cast<T>(seen) + amount)));
      return std::bit_cast<T>(seen);
    }
#else
    // A signal makes the exclusive store fail. The compiler's own atomics would be calls.
    static_assert(sizeof(T) == sizeof(uint64_t));
    uint64_t seen = 0, sum = 0;
    uint32_t failed = 0;
    if constexpr (std::is_integral_v<T>) {
      asm volatile("1: ldxr %0, %3; add %1, %0, %4; stxr %w2, %1, %3; cbnz %w2, 1b"
                   : "=&r"(seen), "=&r"(sum), "=&r"(failed), "+Q"(value)
                   : "r"(amount));
    } else {
      T scratch = 0;
      asm volatile("1: ldxr %0, %3; fmov %d4, %0; fadd %d4, %d4, %d5; fmov %1, %d4;"
                   "stxr %w2, %1, %3; cbnz %w2, 1b"
                   : "=&r"(seen), "=&r"(sum), "=&r"(failed), "+Q"(value), "=&w"(scratch)
                   : "w"(amount));
    }
    return std::bit_cast<T>(seen);
#endif
  }

private:
  std::atomic<T> value;
};

} // namespace pragmeter
