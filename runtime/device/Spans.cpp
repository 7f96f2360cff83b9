#include "runtime/device/Spans.h"

namespace pragmeter {
namespace {

/// `span` must not start before the last one does.
void extend(Layer &layer, const Span &span) {
  if (!layer.empty() && layer.back().part == span.part && span.start <= layer.back().end)
    layer.back().end = std::max(layer.back().end, span.end);
  else
    layer.push_back(span);
}

Layer takeUnion(std::vector<Span> &spans, uint64_t until) {
  Layer taken;
  size_t kept = 0;
  for (Span &span : spans) {
    if (span.start < until) {
      taken.push_back({span.start, std::min(span.end, until), span.part});
      span.start = until;
    }
    if (span.end > until)
      spans[kept++] = span;
  }
  spans.resize(kept);
  if (!std::ranges::is_sorted(taken, {}, &Span::start))
    std::ranges::sort(taken, {}, &Span::start);
  Layer merged;
  merged.reserve(taken.size());
  for (const Span &span : taken)
    extend(merged, span);
  return merged;
}

} // namespace

Layer overlay(const Layer &one, const Layer &other) {
  Layer result;
  result.reserve(one.size() + other.size());
  auto left = one.begin(), right = other.begin();
  constexpr Span never{UINT64_MAX, UINT64_MAX};
  for (uint64_t now = 0; left != one.end() || right != other.end();) {
    const Span &a = left == one.end() ? never : *left, &b = right == other.end() ? never : *right;
    now = std::max(now, std::min(a.start, b.start));
    const bool inA = a.start <= now, inB = b.start <= now;
    const uint64_t next = std::min(inA ? a.end : a.start, inB ? b.end : b.start);
    extend(result,
           {now, next, std::min(inA ? a.part : TimePart::Host, inB ? b.part : TimePart::Host)});
    now = next;
    left += inA && a.end == now;
    right += inB && b.end == now;
  }
  return result;
}

Layer SpanPile::takeUntil(uint64_t until) {
  Layer result;
  for (std::vector<Span> &ofOnePart : spans)
    if (Layer layer = takeUnion(ofOnePart, until); !layer.empty())
      result = result.empty() ? std::move(layer) : overlay(result, layer);
  return result;
}

} // namespace pragmeter
