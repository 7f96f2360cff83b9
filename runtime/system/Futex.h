// Sleeping on a word that another process may change.
#pragma once

#include <climits>
#include <cstdint>
#include <ctime>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace pragmeter {

/// May return early.
inline void sleepWhile(const void *word, uint32_t value, uint64_t nanoseconds) {
  const timespec time{time_t(nanoseconds / 1'000'000'000), long(nanoseconds % 1'000'000'000)};
  syscall(SYS_futex, word, FUTEX_WAIT, value, &time);
}

inline void wakeSleepers(const void *word) { syscall(SYS_futex, word, FUTEX_WAKE, INT_MAX); }

} // namespace pragmeter
