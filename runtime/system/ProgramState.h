// What the program can observe of our work, and we therefore put back.
#pragma once

#include <cerrno>
#include <cstdint>
#include <pthread.h>

// Present under MemorySanitizer, which cannot see that our uninstrumented code fills its buffers.
extern "C" __attribute__((weak)) void __msan_scoped_disable_interceptor_checks();
extern "C" __attribute__((weak)) void __msan_scoped_enable_interceptor_checks();
extern "C" __attribute__((weak)) void __msan_unpoison(const volatile void *memory, size_t bytes);

namespace pragmeter {

inline void markInitialised(const void *memory, size_t bytes) {
  if (__msan_unpoison)
    __msan_unpoison(memory, bytes);
}

#if defined(__x86_64__)

// Bits 0-15: MXCSR. Bits 16-21: the x87 flags. Bits 22-27: the x87 trap masks.
constexpr uint32_t exceptionBits = 0x3f;

inline uint32_t readFloatState() {
  uint32_t sse;
  uint16_t status, control;
  asm volatile("stmxcsr %0; fnstsw %1; fnstcw %2"
               : "=m"(sse), "=a"(status), "=m"(control)::"memory");
  return (sse & 0xffff) | (status & exceptionBits) << 16 | (control & exceptionBits) << 22;
}

inline void changeFloatState(uint32_t from, uint32_t to) {
  if (const uint32_t sse = to & 0xffff; sse != (from & 0xffff))
    asm volatile("ldmxcsr %0" ::"m"(sse) : "memory");
  if (to >> 16 != from >> 16) {
    uint32_t x87[7]; // The control word comes first, then the status word.
    asm volatile("fnstenv %0" : "=m"(x87));
    x87[0] = (x87[0] & ~exceptionBits) | (to >> 22 & exceptionBits);
    x87[1] = (x87[1] & ~exceptionBits) | (to >> 16 & exceptionBits);
    asm volatile("fldenv %0" ::"m"(x87) : "memory");
  }
}

constexpr uint32_t withoutTraps(uint32_t state) {
  return state | exceptionBits << 7 | exceptionBits << 22;
}

/// The part of the state that arithmetic on doubles can change, which is quicker to read.
constexpr uint32_t doubleStateBits = 0xffff;
inline uint32_t readDoubleState() {
  uint32_t sse;
  asm volatile("stmxcsr %0" : "=m"(sse)::"memory");
  return sse & doubleStateBits;
}
constexpr bool hasTraps(uint32_t state) { return ~state & exceptionBits << 7; }

#elif defined(__aarch64__)

// The flags of FPSR and the trap enables of FPCR, which do not overlap.
constexpr uint64_t flagBits = 0x9f, trapBits = 0x9f00;

inline uint32_t readFloatState() {
  uint64_t status, control;
  asm volatile("mrs %0, fpsr; mrs %1, fpcr" : "=r"(status), "=r"(control)::"memory");
  return (status & flagBits) | (control & trapBits);
}

inline void changeFloatState(uint32_t from, uint32_t to) {
  uint64_t value;
  if ((from ^ to) & flagBits) {
    asm volatile("mrs %0, fpsr" : "=r"(value));
    asm volatile("msr fpsr, %0" ::"r"((value & ~flagBits) | (to & flagBits)) : "memory");
  }
  if ((from ^ to) & trapBits) {
    asm volatile("mrs %0, fpcr" : "=r"(value));
    asm volatile("msr fpcr, %0" ::"r"((value & ~trapBits) | (to & trapBits)) : "memory");
  }
}

constexpr uint32_t withoutTraps(uint32_t state) { return state & ~trapBits; }

constexpr uint32_t doubleStateBits = flagBits | trapBits;
inline uint32_t readDoubleState() { return readFloatState(); }
constexpr bool hasTraps(uint32_t state) { return state & trapBits; }

#else
#error "Pragmeter's runtime supports x86-64 and AArch64"
#endif

/// Masks floating-point traps. The result, never 0, holds errno and the floating-point state.
inline uint64_t saveProgramState() {
  const uint32_t floats = readFloatState();
  changeFloatState(floats, withoutTraps(floats));
  return uint64_t{1} << 63 | uint64_t{floats} << 32 | uint32_t(errno);
}

inline void restoreProgramState(uint64_t saved) {
  changeFloatState(readFloatState(), uint32_t(saved << 1 >> 33));
  errno = int(uint32_t(saved));
}

/// The same, for no more than arithmetic on doubles. It is 0 if that could trap.
inline uint64_t saveDoubleState() {
  const uint32_t state = readDoubleState();
  return hasTraps(state) ? 0 : uint64_t{1} << 62 | state;
}
constexpr bool isDoubleState(uint64_t saved) { return saved >> 62 == 1; }

inline void restoreDoubleState(uint64_t saved) {
  const uint32_t now = readFloatState();
  changeFloatState(now, (now & ~doubleStateBits) | uint32_t(saved));
}

/// Goes around system calls of ours, which must not become points where the program's thread can
/// be cancelled.
class CancellationGuard {
public:
  [[gnu::always_inline]] CancellationGuard() {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    if (__msan_scoped_disable_interceptor_checks)
      __msan_scoped_disable_interceptor_checks();
  }
  [[gnu::always_inline]] ~CancellationGuard() {
    if (__msan_scoped_enable_interceptor_checks)
      __msan_scoped_enable_interceptor_checks();
    pthread_setcancelstate(state, nullptr);
  }
  CancellationGuard(const CancellationGuard &) = delete;
  CancellationGuard &operator=(const CancellationGuard &) = delete;

  bool wasNeeded() const { return state == PTHREAD_CANCEL_ENABLE; }

private:
  int state = PTHREAD_CANCEL_ENABLE;
};

/// Goes around anything that calls the C library or computes in floating point.
class ProgramStateKeeper {
public:
  // A cancellation may act here. A shared copy might be one that cannot be unwound through.
  [[gnu::always_inline]] ~ProgramStateKeeper() = default;

private:
  struct Saved {
    [[gnu::always_inline]] ~Saved() { restoreProgramState(state); }
    uint64_t state = saveProgramState();
  };

  const Saved saved;
  const CancellationGuard guard;
};

} // namespace pragmeter
