#include "runtime/threads/CountedWork.h"

#include "runtime/process/Board.h"
#include "runtime/threads/FlangDescriptor.h"
#include "runtime/threads/GfortranDescriptor.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

#include <cstring>
#include <utility>

// The attribute must be repeated, or this library's own code would call __tls_get_addr.
__thread pragmeter_u64 pragmeter_work[PRAGMETER_WORK_SLOTS]
    __attribute__((tls_model("initial-exec")));

namespace pragmeter {
namespace {

static_assert(size_t(Op::UncountedCalls) == PRAGMETER_WORK_UNCOUNTED_CALLS &&
              size_t(Op::UncountedEntries) == PRAGMETER_WORK_COUNTS);
static_assert(size_t(FindingKind::Copy) == PRAGMETER_FINDING_COPY);

/// A finding is told of about once for so much of its weight.
constexpr uint64_t samplePeriod = 8191;

constinit std::atomic<bool> anyCountedCode = false;

NodeWork &workOf(const ThreadState &thread, const Node &node) {
  return workOf(node, thread.counters.eventCount);
}

const FindingRecord *recordOf(const pragmeter_finding &finding) {
  const std::scoped_lock lock(sitesMutex);
  FindingRecord *latest = board().latestFinding;
  for (const FindingRecord *known = latest; known; known = known->previous)
    if (known->finding.id == finding.id)
      return known;
  auto *record = createShared<FindingRecord>();
  if (!record)
    return nullptr;
  *record = {finding, latest ? latest->number + 1 : 0, latest};
  for (const char **text : {&record->finding.file, &record->finding.text, &record->finding.fix})
    if (!(*text = copyToShared(*text ? *text : "")))
      return nullptr;
  return board().latestFinding = record;
}

NodeWork::Weight *weightOf(ThreadState &thread, NodeWork &work, const pragmeter_finding &finding) {
  for (NodeWork::Weight *known = work.weights; known; known = known->next)
    if (known->id == finding.id)
      return known;
  const OverheadGuard guard;
  const FindingRecord *record = recordOf(finding);
  auto *weight = record ? thread.arena.create<NodeWork::Weight>() : nullptr;
  if (!weight)
    return nullptr;
  weight->id = finding.id;
  weight->finding = record->number;
  weight->next = work.weights;
  return work.weights = weight;
}

void countCopy(const pragmeter_finding *finding, uint64_t bytes) {
  pragmeter_work[PRAGMETER_WORK_LOADED] += bytes;
  pragmeter_work[PRAGMETER_WORK_STORED] += bytes;
  pragmeter_work[PRAGMETER_WORK_COUNTDOWN] -= 2 * bytes;
  pragmeter_work_sample(finding);
}

} // namespace

bool programCountsWork() { return anyCountedCode; }

void takeCountedWork(ThreadState &thread) {
  const Node &node = *measuredAround(hot.current);
  for (size_t op = 0; op < PRAGMETER_WORK_COUNTS; ++op)
    if (const uint64_t amount = std::exchange(pragmeter_work[op], 0); node.parent)
      workOf(thread, node).ops[op] += amount;
}

bool startIsCounted() {
  return std::exchange(pragmeter_work[PRAGMETER_WORK_CALLEE], 0) == PRAGMETER_WORK_STARTS_REGION;
}

void noteUncountedStart(const ThreadState &thread, Node &node) {
  workOf(thread, node).ops[size_t(Op::UncountedEntries)] += 1;
}

} // namespace pragmeter

using namespace pragmeter;

[[gnu::nothrow]] void pragmeter_counts_work(pragmeter_u32 flags) {
  if (!anyCountedCode.exchange(true) && hot.thread)
    record(Incident::CountedCodeCameLate);
  if (flags & PRAGMETER_WORK_BEFORE_LTO)
    board().countedBeforeLto = true;
}

[[gnu::nothrow]] void pragmeter_init_work() { pragmeter_counts_work(0); }

[[gnu::nothrow]] void pragmeter_work_sample(const pragmeter_finding *finding) {
  pragmeter_u64 &countdown = pragmeter_work[PRAGMETER_WORK_COUNTDOWN];
  if (int64_t(countdown) >= 0)
    return;
  // Keeping the phase gives each finding its due, even right after a larger one.
  const uint64_t weight = (samplePeriod - 1 - countdown) / samplePeriod * samplePeriod;
  countdown += weight;
  ThreadState *thread = hot.thread;
  if (!thread || !thread->countsWork || !mayMeasure())
    return;
  if (const Node &node = *measuredAround(hot.current); node.parent)
    if (NodeWork::Weight *known = weightOf(*thread, workOf(*thread, node), *finding))
      known->weight.bump(weight);
}

[[gnu::nothrow]] void pragmeter_work_assigns(const void *to, const void *from) {
  const auto &target = *static_cast<const FlangDescriptor *>(to),
             &source = *static_cast<const FlangDescriptor *>(from);
  pragmeter_work[PRAGMETER_WORK_LOADED] += source.bytes();
  pragmeter_work[PRAGMETER_WORK_STORED] +=
      source.rank || !target.base ? source.bytes() : target.bytes();
  pragmeter_work[PRAGMETER_WORK_UNCOUNTED_CALLS] += source.type == FlangDescriptor::derivedType;
}

[[gnu::nothrow]] void pragmeter_work_copies(const pragmeter_finding *finding, const void *array) {
  if (const auto *copied = static_cast<const FlangDescriptor *>(array)) {
    countCopy(finding, copied->bytes());
    pragmeter_work[PRAGMETER_WORK_UNCOUNTED_CALLS] += copied->type == FlangDescriptor::derivedType;
  }
}

[[gnu::nothrow]] void pragmeter_work_packs(const pragmeter_finding *finding, const void *array,
                                           const void *packed) {
  if (const auto *copied = static_cast<const GfortranDescriptor *>(array);
      copied && copied->base != packed)
    countCopy(finding, copied->bytes());
}
