// The timeline of one host thread or one device.
#pragma once

#include "runtime/device/History.h"

#include <deque>

namespace pragmeter {

/// From `time` on, `region` is the innermost. The first `cost` ticks are the profiler's.
struct Step {
  uint64_t time = 0;
  Charge region = outsideRegions;
  uint32_t cost = 0;
};

class Track {
public:
  /// Time before `start` is not this track's.
  explicit Track(uint64_t start, Charge region = outsideRegions)
      : settled(start), latestSettled{start, region} {}

  /// Steps come in order.
  void add(std::span<const Step> more) { steps.insert(steps.end(), more.begin(), more.end()); }
  /// Something that the track itself did.
  void add(Span span);
  /// For what was left out of the `background` of time that is now settled.
  void correct(const Span &late) { history.correct(late); }
  /// For time that the regions spent before the track began.
  void addEarlier(Accounts accounts) { history.append(0, settled, std::move(accounts)); }

  /// Accounts for the time up to `until`, and returns the track's own spans in it.
  Layer settle(uint64_t until, const Layer &background);

  /// The latest step at or before a time that is not yet settled.
  const Step &stepAt(uint64_t time) const;
  const SpanPile &unsettled() const { return pile; }
  /// Of the settled time, without nested regions.
  Accounts accounts() const { return history.total(); }

private:
  uint64_t settled;
  Step latestSettled;
  std::deque<Step> steps;
  SpanPile pile;
  History history;
};

} // namespace pragmeter
