#pragma once

#include "runtime/process/Family.h"

namespace pragmeter {

/// Tells when the processes that hold a byte of the family's file have all gone.
class Waiter {
public:
  /// A thread waits for that, and rings the doorbell.
  Waiter(Family &family, uint64_t byte);
  /// They must have gone.
  ~Waiter();
  Waiter(const Waiter &) = delete;
  Waiter &operator=(const Waiter &) = delete;

  /// It is sooner known if `askKernel`.
  bool haveGone(bool askKernel = false);
  void takeAsGone() { gone = true; }
  /// False if it has no thread, so that nothing rings.
  bool rings() const { return thread.has_value(); }

private:
  static void *wait(void *self);

  Family &family;
  const uint64_t byte;
  std::atomic<bool> gone = false;
  std::optional<pthread_t> thread;
};

} // namespace pragmeter
