// A measured process, its forked descendants and their one keeper share a sparse file in memory.
// The first stripe of it holds the Family, and each other one the figures of a process.
//
// Locks on single bytes tell who is alive. A lock lasts as long as any mapping that was made
// through its descriptor, so the program holds no descriptor, and exec ends it as death does.
#pragma once

#include <cstdint>
#include <fcntl.h>

namespace pragmeter {

/// A keeper's command line is this, the number of its descriptor for the file, and the run's id.
constexpr const char *keeperName = "pragmeter-keeper";

/// Every process of the family holds this byte. Each also holds the byte with its stripe's number.
constexpr uint64_t familyByte = 0;
constexpr uint64_t firstStripe = 1;
// The keeper holds these until the first process's profile is safe, and until all are.
constexpr uint64_t firstUnsavedByte = uint64_t{1} << 40, anyUnsavedByte = firstUnsavedByte + 2;

inline bool setLock(int descriptor, uint64_t byte, short type, int command = F_OFD_SETLK) {
  struct flock lock{
      .l_type = type, .l_whence = SEEK_SET, .l_start = off_t(byte), .l_len = 1, .l_pid = 0};
  return fcntl(descriptor, command, &lock) == 0;
}

/// Whether it is held through another descriptor.
inline bool isHeld(int descriptor, uint64_t byte) {
  struct flock lock{
      .l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = off_t(byte), .l_len = 1, .l_pid = 0};
  return fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

} // namespace pragmeter
