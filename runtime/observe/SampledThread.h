// One thread that the keeper samples.
#pragma once

#include "runtime/observe/Porter.h"
#include "runtime/observe/Tally.h"
#include "runtime/observe/TreeCopy.h"

namespace pragmeter {

class SampledThread {
public:
  SampledThread(pid_t id, std::unique_ptr<Ring> ring, uint64_t periodNanoseconds, Porter &porter);
  ~SampledThread() { dropRing(); }
  SampledThread(const SampledThread &) = delete;
  SampledThread &operator=(const SampledThread &) = delete;

  /// Call it first, in each hold of the trees' lock. `current` is null for a thread with no
  /// regions.
  void follow(ThreadState *current, const View &view, PathNumbers &numbers);
  /// False if the ring runs and has nothing new.
  bool read(std::vector<CodeMapping> &mappings);
  /// Sorts what read() has found, and ends or pauses the sampling if need be.
  void sort(const View &view, PathNumbers &numbers, CodeMap &code, uint64_t now);

  /// All that it has found by `time`. `rows` are the thread's in a profile, by PathNumbers'
  /// numbers, and their estimates may change. Adds the time that went unseen to `unseen`.
  Tallies conclude(const std::map<int32_t, Row *> &rows, uint64_t time,
                   std::map<int32_t, uint64_t> &unseen);

  /// With paths by PathNumbers' numbers.
  std::vector<Glimpse> glimpses() const;

  /// Negative once it is sampled no more.
  int descriptor() const { return ring ? ring->descriptor() : -1; }
  bool hasFailed() const { return isBroken; }

  const pid_t id;
  std::optional<uint32_t> number; ///< Of its ThreadState.
  TreeCopy tree;
  Spans spans;
  bool wasPaused = false;

private:
  void applyMarks(const View &view, PathNumbers &numbers, uint64_t position);
  void limitCost(uint64_t now);
  void accountForGap();
  void dropRing();
  void estimateKernelTime(Tallies &tallies, const std::map<int32_t, Row *> &rows) const;
  void reconcile(const Tallies &tallies, const std::map<int32_t, Row *> &rows) const;

  std::unique_ptr<Ring> ring;
  const uint64_t period, startedAt;
  Porter &porter;
  ThreadState *state = nullptr;
  bool isBroken = false, hasEnded = false;

  std::vector<RingRecord> records;
  uint64_t head = 0, marksTaken = 0, runNanoseconds = 0;

  /// While the ring does not run: each node's ticks when that was last accounted for.
  std::optional<std::vector<int64_t>> gap = std::vector<int64_t>();
  std::vector<int64_t> unseenTicks;
};

} // namespace pragmeter
