#include "report/merge/Turns.h"

#include <algorithm>
#include <span>
#include <tuple>

namespace pragmeter {
namespace {

/// Threads that run side by side never start and end quite together.
constexpr double skew = 1.1;

using Span = std::pair<double, double>;

double lengthOfUnion(std::vector<Span> spans) {
  std::ranges::sort(spans);
  double length = 0, reached = 0;
  for (const auto &[begin, end] : spans) {
    length += std::max(0.0, end - std::max(begin, reached));
    reached = std::max(reached, end);
  }
  return length;
}

/// The most time in any stays that do not overlap.
double longestChain(std::vector<Stay> stays) {
  std::ranges::sort(stays, {}, &Stay::end);
  std::vector<double> best(stays.size() + 1); // Among the first so many.
  for (size_t i = 0; i < stays.size(); ++i) {
    const auto before = std::span(stays).first(i);
    const size_t ended =
        std::ranges::upper_bound(before, stays[i].begin, {}, &Stay::end) - before.begin();
    best[i + 1] = std::max(best[i], best[ended] + stays[i].time);
  }
  return best.back();
}

/// Threads that queue at a lock make their last calls apart: one straight after another, or else
/// with the lock hardly ever free. Threads that merely do not meet show neither.
bool seemToQueue(const std::vector<Stay> &stays, double sum, double spanned) {
  std::vector<Span> lastCalls;
  double inAll = 0, first = stays.front().lastBegin, last = 0;
  for (const Stay &stay : stays) {
    if (stay.lastEnd == 0)
      return false;
    lastCalls.emplace_back(stay.lastBegin, stay.lastEnd);
    inAll += stay.lastEnd - stay.lastBegin;
    first = std::min(first, stay.lastBegin);
    last = std::max(last, stay.lastEnd);
  }
  constexpr double apart = 0.75, packed = 1.5, filled = 0.8;
  return sum <= skew * spanned && lengthOfUnion(lastCalls) >= apart * inAll &&
         (last - first <= packed * inAll || sum >= filled * spanned);
}

} // namespace

Stay::Stay(const Process &process, const Thread &thread, const Row &row)
    : begin(double(thread.startedNanoseconds)),
      end(double(thread.endedNanoseconds.value_or(process.nanoseconds))),
      time(double(row.nanoseconds)) {
  if (!row.lastStartNanoseconds || row.untimedCalls || row.calls <= row.recursiveCalls)
    return;
  const uint64_t calls = row.calls - row.recursiveCalls;
  lastBegin = double(row.lastStartNanoseconds);
  lastEnd = lastBegin + time / double(calls);
  if (calls == 1)
    std::tie(begin, end) = Span(lastBegin, lastEnd);
  else if (row.maxNanoseconds && !row.unfinished)
    end = std::min(end, lastBegin + double(*row.maxNanoseconds));
}

Elapsed elapsedOf(const std::vector<Stay> &stays) {
  std::vector<Span> spans;
  double longest = 0, sum = 0, outside = 0;
  for (const Stay &stay : stays) {
    spans.emplace_back(stay.begin, stay.end);
    longest = std::max(longest, stay.time);
    sum += stay.time;
    outside += std::max(0.0, stay.end - stay.begin - stay.time);
  }
  const double spanned = lengthOfUnion(spans);
  const double least = std::max({longest, longestChain(stays), std::min(sum, spanned - outside)});
  return {least > skew * longest ? least : longest,
          std::min(sum, spanned) > skew * least && seemToQueue(stays, sum, spanned)};
}

} // namespace pragmeter
