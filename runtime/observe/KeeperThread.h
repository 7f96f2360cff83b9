#pragma once

#include "runtime/system/Signals.h"

#include <cerrno>
#include <optional>
#include <pthread.h>

namespace pragmeter {

/// Runs `work(argument)` on a thread that takes no signal. Empty, with errno, if it cannot.
inline std::optional<pthread_t> startThread(void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{256} << 10);
  const SignalsBlocked blocked;
  pthread_t created;
  const int error = pthread_create(&created, &attributes, work, argument);
  pthread_attr_destroy(&attributes);
  errno = error;
  return error ? std::nullopt : std::optional(created);
}

} // namespace pragmeter
