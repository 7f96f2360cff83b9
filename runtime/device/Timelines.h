// The time account: what the devices and a region's own thread were doing at each instant of it.
// It knows no clock and takes no lock. docs/time-account.md gives the rules.
#pragma once

#include "runtime/device/Track.h"

namespace pragmeter {

/// Asks which region an event with no correlation id belongs to.
struct Question {
  uint64_t time = 0;
  std::optional<uint32_t> thread; ///< If it happened on a known one.
  Charge answer = outsideRegions;
};

class Timelines {
public:
  using ThreadKey = uint64_t;

  /// Numbers call paths from 1, each after its parent.
  Charge addRegion(Charge parent);
  Charge parentOf(Charge region) const { return parents[region]; }

  /// `earlier` is what the thread's regions took before `time`, without nested regions.
  ThreadKey beginThread(uint32_t id, uint64_t time, Charge region, Accounts earlier = {});
  void addSteps(ThreadKey thread, std::span<const Step> steps);
  void endThread(ThreadKey thread, uint64_t time);

  void addOnDevice(DeviceIndex device, const Span &span);
  /// Ignored if the thread has never entered a region.
  void addOnThread(uint32_t id, const Span &span);

  /// Call it before their time is settled; afterwards the answer is `outsideRegions`. They must be
  /// sorted by time.
  void answer(std::span<Question> questions) const;
  /// Reduces the time before `until` to sums.
  void settle(uint64_t until);

  /// Of the settled time, with nested regions, on the thread that was longest in each.
  Accounts regionAccounts() const;
  TimeAccount deviceAccount(DeviceIndex device) const;

private:
  struct HostThread {
    uint32_t id;
    uint64_t began;
    uint64_t ended;
    Track track;
  };
  void keepLongest(Accounts &longest, const Track &track) const;
  void retire(ThreadKey key, const HostThread &thread);

  uint64_t settled = 0;
  std::vector<Charge> parents = {outsideRegions};
  std::vector<Track> devices;
  std::map<ThreadKey, HostThread> threads;
  std::map<uint32_t, ThreadKey> keyOfId; ///< The system reuses ids.
  ThreadKey nextKey = 0;

  // Threads that ended in settled time leave only their longest accounts.
  Accounts retired;
  Range retiredTime;
  uint64_t lateForRetired = 0;
};

} // namespace pragmeter
