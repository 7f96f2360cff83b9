// Follows one thread from region to region, for the time account.
#pragma once

#include "runtime/device/Devices.h"

namespace pragmeter {

class Watch {
public:
  /// On the thread itself, with devicesMutex.
  Watch(Devices &all, ThreadState &thread, uint64_t now);

  // On the thread itself, inside the runtime.
  void opening(const Node &node, uint64_t now);
  void closing(const Node &node, uint64_t now);
  Charge current();
  /// With devicesMutex.
  void end(Devices &all);

  /// From any thread, with devicesMutex.
  void handOver(Devices &all);

private:
  Charge chargeOf(const Node &node);
  Charge learnCharge(const Node &node);
  void catchUp(const Node *open);
  void moveTo(const Node &node, uint64_t time);
  void emptyLog();
  bool moveLogToBacklog();

  uint32_t threadId;
  Timelines::ThreadKey key = 0;
  uint32_t stepCost;
  const Node *innermost;       ///< Among the measured regions, as far as we have been told.
  std::vector<Charge> charges; ///< By node number. 0 is the root's, and stands for unknown.
  /// The `ticks` of the regions that were open before we came, by depth. Their stops take the fast
  /// path, and so are noticed only afterwards.
  std::vector<uint64_t> ticksAtStart;

  static constexpr uint32_t logSize = 512;
  std::atomic<uint32_t> logged = 0;
  Step steps[logSize];

  /// Full logs wait here while records are being decoded, so that the thread need not.
  Mutex backlogMutex; ///< May be taken while devicesMutex is held.
  std::vector<Step> backlog;
  uint32_t handedOver = 0; ///< Of `steps`.
  uint32_t logsSinceHandOver = 0;
};

} // namespace pragmeter
