// A process's totals from /proc, which need no permission. The kernel forgets a thread that has
// ended, and a process that was killed, so they are read now and then.
#pragma once

#include "runtime/snapshot/Subject.h"

#include <map>

namespace pragmeter {

class UsageWatch {
public:
  explicit UsageWatch(const Board &board) : life(board.life) {}

  /// Returns whether it has looked.
  bool lookIfDue(uint64_t now);
  /// Those that have run for a while.
  const std::vector<pid_t> &activeThreads() const { return active; }
  void addTo(Profile &profile, Subject &subject);

private:
  struct Seen {
    uint64_t runNanoseconds = 0, cpuWaitNanoseconds = 0;
    uint64_t fromNanoseconds = 0, untilNanoseconds = 0;
    CpuSet allowed, used;
  };
  void look();
  void readThread(pid_t id, Seen &seen) const;
  void addPlacement(Usage &usage, uint64_t nanoseconds);

  const Life life;
  uint64_t nextLook = 0;
  std::optional<uint64_t> peakBytes;
  std::optional<IoBytes> traffic;
  std::map<pid_t, Seen> living;
  std::vector<Seen> ended; ///< Those that may count as busy.
  Seen endedSum;
  std::vector<pid_t> active;
  std::optional<CpuSet> allocated;
  std::vector<uint32_t> cores;
};

} // namespace pragmeter
