// What the runtime needs in order to run inside the program's signal handlers.
#pragma once

#include <csignal>
#include <cstdint>
#include <sys/syscall.h>
#include <unistd.h>

namespace pragmeter {

constexpr uint64_t signalBit(int signal) { return uint64_t{1} << (signal - 1); }

/// Holds back handlers and asynchronous cancellation, which glibc's own calls would let through.
/// Threads and processes that start meanwhile inherit the mask.
class SignalsBlocked {
public:
  explicit SignalsBlocked(bool wanted = true) : wanted(wanted) {
    // A fault that is blocked kills. With signal 33, glibc changes every thread's user id.
    static constexpr uint64_t most =
        ~(signalBit(SIGSEGV) | signalBit(SIGBUS) | signalBit(SIGFPE) | signalBit(SIGILL) |
          signalBit(SIGTRAP) | signalBit(SIGSYS) | signalBit(33));
    if (wanted)
      syscall(SYS_rt_sigprocmask, SIG_BLOCK, &most, &previous, sizeof most);
  }
  [[gnu::always_inline]] ~SignalsBlocked() {
    if (wanted)
      syscall(SYS_rt_sigprocmask, SIG_SETMASK, &previous, nullptr, sizeof previous);
  }
  SignalsBlocked(const SignalsBlocked &) = delete;
  SignalsBlocked &operator=(const SignalsBlocked &) = delete;

  uint64_t blockedBefore() const { return previous; }

private:
  uint64_t previous = 0;
  bool wanted;
};

/// The calling thread's alternate stack for signals; empty if it has none.
class SignalStack {
public:
  SignalStack() { syscall(SYS_sigaltstack, nullptr, &stack); }
  bool isInUse() const { return stack.ss_flags & SS_ONSTACK; }
  bool holds(uintptr_t address) const {
    return address - reinterpret_cast<uintptr_t>(stack.ss_sp) < stack.ss_size;
  }

private:
  stack_t stack{};
};

/// Whether the caller was called by a handler, which may have interrupted malloc. It takes
/// microseconds, and goes by the program's own signal mask, so ask before blocking any.
bool isInSignalHandler();

} // namespace pragmeter
