// What /proc has on account for a process. Nothing here allocates, so a signal handler may call it.
#pragma once

#include <cstdint>
#include <optional>
#include <sys/types.h>

namespace pragmeter {

struct IoBytes {
  uint64_t bytesRead = 0, bytesWritten = 0;
};

// A `process` of 0 is this one.
std::optional<uint64_t> peakBytesOf(pid_t process);
std::optional<IoBytes> trafficOf(pid_t process);

/// A descriptor for /proc/PROCESS/NAME, or -1.
int openInProc(pid_t process, const char *name, int flags);

} // namespace pragmeter
