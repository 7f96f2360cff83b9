// The kernel's records on one thread: where it runs, when it does not, its page faults, and the
// code that it maps.
#pragma once

#include "profile/HotCode.h"
#include "runtime/system/Descriptor.h"

#include <cstdint>
#include <memory>
#include <string>
#include <sys/types.h>
#include <vector>

namespace pragmeter {

/// One page fault in so many is recorded.
constexpr uint64_t faultPeriod = 7;

struct RingRecord {
  enum class Kind : uint8_t { Sample, Glimpse, Fault, Blocked, Preempted, Resumed, Lost };
  Kind kind;
  uint64_t end;       ///< The ring's head, once it held this.
  uint64_t time = 0;  ///< As monotonicNanoseconds() gives it.
  uint64_t value = 0; ///< The address of the code, the bytes of the page, or how many were lost.
  Registers registers = {}; ///< Of a glimpse.
};

struct CodeMapping {
  uint64_t start = 0, end = 0, offset = 0, inode = 0, time = 0;
  std::string path;
};

/// An event that does nothing, or else -1 and errno. The kernel takes milliseconds to open its
/// first one, and stays ready while any is open.
Descriptor openIdleEvent();

class Ring {
public:
  /// It starts paused. Null, with errno, if the kernel refuses.
  static std::unique_ptr<Ring> open(pid_t thread, uint64_t periodNanoseconds,
                                    uint64_t registerNanoseconds);
  ~Ring();
  Ring(const Ring &) = delete;
  Ring &operator=(const Ring &) = delete;

  /// It can be mapped, and is readable when the ring is filling up.
  int descriptor() const { return clock; }
  void setRunning(bool isRunning);
  /// On a CPU, while the ring was running.
  uint64_t runNanoseconds() const;

  /// Appends what is new, and returns the head. Its room stays taken until release().
  uint64_t read(std::vector<RingRecord> &records, std::vector<CodeMapping> &mappings);
  void release();

private:
  Ring() = default;
  void openFaults();
  void attach(const Descriptor &event) const;

  pid_t thread = 0;
  Descriptor clock, faults, glimpses;
  uint64_t glimpseNanoseconds = 0; ///< If the clock's own samples do not serve.
  bool knowsPageSize = true;
  void *memory = nullptr;
  uint64_t position = 0;
};

} // namespace pragmeter
