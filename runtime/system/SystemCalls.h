// System calls that glibc 2.28 has no function for.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace pragmeter {

/// gettid().
inline pid_t kernelThreadId() { return pid_t(syscall(SYS_gettid)); }

/// Whether this process has a thread of that id.
inline bool hasThread(pid_t id) { return syscall(SYS_tgkill, getpid(), id, 0) == 0; }

/// stat() and fstat(); false on failure. On 64-bit Linux the structure is the kernel's own.
inline bool readStatus(const char *path, struct stat &status) {
  return syscall(SYS_newfstatat, AT_FDCWD, path, &status, 0) == 0;
}
inline bool readStatus(int descriptor, struct stat &status) {
  return syscall(SYS_fstat, descriptor, &status) == 0;
}

} // namespace pragmeter
