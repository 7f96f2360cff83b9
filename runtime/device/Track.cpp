#include "runtime/device/Track.h"

namespace pragmeter {
namespace {

/// Walks forwards through a layer.
class LayerReader {
public:
  explicit LayerReader(const Layer &layer) : at(layer.begin()), end(layer.end()) {}

  /// Whatever ranks below `least` counts as that.
  void split(uint64_t from, uint64_t to, TimePart least, TimeAccount &account) {
    if (from == to)
      return;
    uint64_t rest = to - from;
    for (; at != end && at->start < to; ++at) {
      if (at->end > from && at->part < least) {
        const uint64_t overlap = std::min(at->end, to) - std::max(at->start, from);
        account.parts[at->part] += overlap;
        rest -= overlap;
      }
      if (at->end > to)
        break;
    }
    account.parts[least] += rest;
  }

private:
  Layer::const_iterator at, end;
};

/// Leaves as HostTransfer only what the track did not spend in a call.
Layer unawaitedTransfers(const Layer &background, Layer own) {
  if (std::ranges::find(background, TimePart::HostTransfer, &Span::part) == background.end())
    return {};
  for (Span &span : own)
    span.part = TimePart::Kernel;
  return overlay(background, own);
}

} // namespace

void Track::add(Span span) {
  if (span.start < settled) {
    history.correct(span);
    span.start = settled;
  }
  if (span.start < span.end)
    pile.add(span);
}

Layer Track::settle(uint64_t until, const Layer &background) {
  if (until <= settled)
    return {};
  Layer own = pile.takeUntil(until);
  const auto nextStep = [&] { return steps.empty() ? until : std::min(steps.front().time, until); };
  if (latestSettled.region == outsideRegions && nextStep() == until) {
    settled = until;
    return own;
  }

  const Layer layer = overlay(background, own);
  const Layer unawaited = unawaitedTransfers(background, own);
  LayerReader reader(layer), unawaitedReader(unawaited);
  Accounts accounts;
  for (uint64_t from = settled;;) {
    // A thread that was held up may hand over a step from before what is settled.
    const uint64_t to = std::max(nextStep(), from);
    if (latestSettled.region != outsideRegions && from < to) {
      TimeAccount &account = accounts[latestSettled.region];
      const uint64_t paid = std::clamp(latestSettled.time + latestSettled.cost, from, to);
      reader.split(from, paid, TimePart::Profiler, account);
      reader.split(paid, to, TimePart::Host, account);
      if (TimeAccount rest; !unawaited.empty()) {
        unawaitedReader.split(paid, to, TimePart::Host, rest);
        account.unawaited += rest.parts[TimePart::HostTransfer];
      }
    }
    if (to == until)
      break;
    from = to;
    latestSettled = steps.front();
    steps.pop_front();
  }
  history.append(settled, until, std::move(accounts));
  settled = until;
  return own;
}

const Step &Track::stepAt(uint64_t time) const {
  const auto after = std::ranges::upper_bound(steps, time, {}, &Step::time);
  return after == steps.begin() ? latestSettled : after[-1];
}

} // namespace pragmeter
