#include "runtime/device/Spans.h"

namespace pragmeter {
namespace {

/// `span` must not start before the last one does.
[[gnu::always_inline]] inline void extend(Layer &layer, const Span &span) {
  if (!layer.empty() && layer.back().part == span.part && span.start <= layer.back().end)
    layer.back().end = std::max(layer.back().end, span.end);
  else
    layer.push_back(span);
}

/// Joins what it can at once, so that spans in order need no sorting. False if `span` was not.
bool append(Layer &layer, const Span &span) {
  const bool inOrder = layer.empty() || layer.back().start <= span.start;
  if (inOrder)
    extend(layer, span);
  else
    layer.push_back(span);
  return inOrder;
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

void SpanPile::add(const Span &span) {
  constexpr size_t batchSize = 2048;
  std::vector<Batch> &ofPart = batches[span.part];
  if (ofPart.empty() || ofPart.back().spans.size() == batchSize) {
    const bool busy = !ofPart.empty();
    ofPart.emplace_back().spans.reserve(busy ? batchSize : 0);
  }
  ofPart.back().spans.push_back(span);
  ofPart.back().earliest = std::min(ofPart.back().earliest, span.start);
}

Layer SpanPile::takeUnion(std::vector<Batch> &from, uint64_t until) {
  size_t most = 0;
  for (const Batch &batch : from)
    most += batch.earliest < until ? batch.spans.size() : 0;
  Layer taken;
  taken.reserve(most);
  bool sorted = true;
  for (Batch &batch : from) {
    if (batch.earliest >= until)
      continue;
    size_t kept = 0;
    for (Span &span : batch.spans) {
      if (span.start < until) {
        sorted &= append(taken, {span.start, std::min(span.end, until), span.part});
        span.start = until;
      }
      if (span.end > until)
        batch.spans[kept++] = span;
    }
    batch.spans.resize(kept);
    batch.earliest = until;
    // One long span must not hold a whole batch's memory.
    if (kept < batch.spans.capacity() / 4)
      batch.spans.shrink_to_fit();
  }
  std::erase_if(from, [](const Batch &batch) { return batch.spans.empty(); });
  if (sorted)
    return taken;
  std::ranges::sort(taken, {}, &Span::start);
  Layer merged;
  for (const Span &span : taken)
    extend(merged, span);
  return merged;
}

Layer SpanPile::takeUntil(uint64_t until) {
  Layer result;
  for (std::vector<Batch> &ofOnePart : batches)
    if (Layer layer = takeUnion(ofOnePart, until); !layer.empty())
      result = result.empty() ? std::move(layer) : overlay(result, layer);
  return result;
}

} // namespace pragmeter
