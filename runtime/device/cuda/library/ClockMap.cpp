#include "runtime/device/cuda/library/ClockMap.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>

namespace pragmeter::cupti {

void ClockMap::add(const Reading &reading, uint32_t call) {
  constexpr uint64_t smallestStep = 2000;
  const uint64_t offset = reading.realtime - reading.monotonic;
  if (!eraCount) {
    eras[eraCount++] = {offset, reading.error};
  } else if (Era &last = eras[eraCount - 1]; uint64_t(std::abs(int64_t(offset - last.offset))) >
                                             smallestStep + last.error + reading.error) {
    last.until = reading.monotonic;
    if (eraCount == eras.size())
      std::shift_left(eras.begin(), eras.begin() + eraCount--, 1);
    eras[eraCount++] = {offset, reading.error, anchors[anchorCount - 1].monotonic};
  }
  Era &era = eras[eraCount - 1];
  era.until = reading.monotonic + spacing; // A device's clock may run ahead of ours.
  if (!era.firstCall)
    era.firstCall = call;
  addAnchor({reading.monotonic, reading.ticks});
}

void ClockMap::addAnchor(Anchor anchor) {
  if (anchorCount && anchor.monotonic <= anchors[anchorCount - 1].monotonic)
    return;
  // Between close anchors, the error of reading would set the rate.
  if (anchorCount > 1 &&
      anchors[anchorCount - 1].monotonic - anchors[anchorCount - 2].monotonic < spacing / 2)
    --anchorCount;
  // Most records are recent, so it is the older half that is thinned out.
  if (anchorCount == anchors.size()) {
    anchorCount = 0;
    for (size_t index = 0; index < anchors.size(); index += index < anchors.size() / 2 ? 2 : 1)
      anchors[anchorCount++] = anchors[index];
  }
  anchors[anchorCount++] = anchor;
}

uint64_t ClockMap::ticksAt(uint64_t realtime, uint32_t call) const {
  if (!wasStepped())
    return interpolate(realtime - eras[0].offset);
  std::optional<uint64_t> found;
  for (size_t index = eraCount; index-- > 0;) {
    const Era &era = eras[index];
    if (const uint64_t time = realtime - era.offset; time >= era.from && time <= era.until) {
      if (found)
        return 0;
      found = time;
    }
    // Nothing happens before its call. Ids wrap around.
    if (call && era.firstCall && int32_t(call - era.firstCall) >= 0)
      break;
  }
  return found ? interpolate(*found) : 0;
}

uint64_t ClockMap::interpolate(uint64_t monotonic) const {
  if (anchorCount < 2)
    return 0;
  const std::span known = std::span(anchors).first(anchorCount);
  const auto next = std::ranges::upper_bound(known, monotonic, {}, &Anchor::monotonic);
  const bool between = next != known.begin() && next != known.end();
  const Anchor &first = between ? next[-1] : known.front(), &last = between ? *next : known.back();
  const double rate =
      double(int64_t(last.ticks - first.ticks)) / double(last.monotonic - first.monotonic);
  return first.ticks + uint64_t(int64_t(double(int64_t(monotonic - first.monotonic)) * rate));
}

} // namespace pragmeter::cupti
