// Intervals of time, and how overlapping ones become parts that never overlap.
#pragma once

#include "runtime/device/Records.h"

#include <algorithm>
#include <vector>

namespace pragmeter {

/// From `start` up to but not including `end`.
struct Span {
  uint64_t start = 0;
  uint64_t end = 0;
  TimePart part = TimePart::Host;
  Charge charge = outsideRegions; ///< Only of a kernel.
};

/// Sorted spans that do not overlap. The gaps between them are TimePart::Host.
using Layer = std::vector<Span>;

/// Where both have a span, the part that comes first in TimePart wins.
Layer overlay(const Layer &one, const Layer &other);

/// Spans as they arrive: in any order, and overlapping.
class SpanPile {
public:
  void add(const Span &span);
  template <typename Visit> void forEach(TimePart part, Visit visit) const {
    for (const Batch &batch : batches[part])
      std::ranges::for_each(batch.spans, visit);
  }
  /// Removes all time before `until`, and returns it.
  Layer takeUntil(uint64_t until);

private:
  /// Spans come roughly in order, so taking old time passes over most batches unread.
  struct Batch {
    std::vector<Span> spans;
    uint64_t earliest = UINT64_MAX;
  };
  static Layer takeUnion(std::vector<Batch> &from, uint64_t until);

  PerValue<TimePart, std::vector<Batch>> batches;
};

} // namespace pragmeter
