#include "runtime/observe/SampledThread.h"

#include "runtime/observe/Reconcile.h"
#include "runtime/threads/ThreadState.h"

#include <poll.h>

namespace pragmeter {
namespace {

// Each switch of a sampled thread stops or starts a timer, which in a virtual machine takes
// up to 10 us. So a thread that switches more often is sampled only part of the time.
constexpr uint64_t switchesAtOnce = 4'000, nanosecondsPerSwitch = 1'000'000, switchesPerTurn = 500;

} // namespace

SampledThread::SampledThread(pid_t id, std::unique_ptr<Ring> opened, uint64_t periodNanoseconds,
                             Porter &porter)
    : id(id), ring(std::move(opened)), period(periodNanoseconds), startedAt(monotonicNanoseconds()),
      porter(porter) {
  porter.offer(id, ring->descriptor());
}

void SampledThread::dropRing() {
  if (!ring)
    return;
  porter.withdraw(id, ring->descriptor());
  runNanoseconds = ring->runNanoseconds();
  ring.reset();
}

void SampledThread::follow(ThreadState *current, const View &view, PathNumbers &numbers) {
  state = current;
  if (!state)
    return;
  tree.update(view, *state, numbers);
  if (number)
    return;
  number = state->number;
  spans.settle(noParent);
  state->ringLink.door = porter.door();
  state->ringLink.offer = 1;
  if (!gap) { // It was sampled before it had regions.
    gap.emplace();
    accountForGap();
    gap.reset();
  }
}

void SampledThread::accountForGap() {
  if (!gap || !state)
    return;
  std::vector<int64_t> ticks = tree.readTicks();
  gap->resize(ticks.size());
  unseenTicks.resize(ticks.size());
  for (size_t node = 0; node < ticks.size(); ++node)
    unseenTicks[node] += ticks[node] - (*gap)[node];
  gap = std::move(ticks);
}

bool SampledThread::read(std::vector<CodeMapping> &mappings) {
  if (!ring)
    return false;
  pollfd status{ring->descriptor(), 0, 0};
  hasEnded = poll(&status, 1, 0) > 0;
  head = ring->read(records, mappings);
  return gap || !records.empty();
}

/// Those that end by that position in the ring.
void SampledThread::applyMarks(const View &view, PathNumbers &numbers, uint64_t position) {
  if (!state || !state->ringLink.marks)
    return;
  std::atomic<Mark> *marks = view.at(state->ringLink.marks.load(), (markCount - 1) * sizeof(Mark));
  const uint64_t begun = state->ringLink.marksBegun;
  if (begun - marksTaken > 2 * markCount)
    throw DamagedFigures();
  for (; marksTaken < begun; ++marksTaken) {
    const Mark mark = marks[marksTaken % markCount];
    if (mark.nodePlus1 ? int32_t(mark.head - uint32_t(position)) > 0 : marksTaken + 1 == begun)
      return;
    marks[marksTaken % markCount] = Mark();
    if (mark.nodePlus1 > tree.entries().size())
      tree.update(view, *state, numbers);
    if (mark.nodePlus1 > tree.entries().size())
      throw DamagedFigures();
    if (mark.nodePlus1)
      spans.settle(tree.entries()[mark.nodePlus1 - 1].path);
  }
}

void SampledThread::sort(const View &view, PathNumbers &numbers, CodeMap &code, uint64_t now) {
  if (!ring)
    return;
  for (const RingRecord &record : records) {
    applyMarks(view, numbers, record.end - 1);
    spans.add(record, code);
  }
  records.clear();
  applyMarks(view, numbers, head);
  ring->release();
  isBroken = state && state->ringLink.hasFailed;
  if (hasEnded || isBroken || (number && !state))
    dropRing();
  else
    limitCost(now);
}

void SampledThread::limitCost(uint64_t now) {
  const uint64_t allowed = switchesAtOnce + (now - std::min(now, startedAt)) / nanosecondsPerSwitch;
  const uint64_t used = spans.switches + spans.lostRecords / 2;
  if (!gap && used > allowed) {
    ring->setRunning(false);
    gap = state ? tree.readTicks() : std::vector<int64_t>();
    wasPaused = true;
  } else if (gap && used + switchesPerTurn < allowed) {
    spans.resume(monotonicNanoseconds());
    ring->setRunning(true);
    accountForGap();
    gap.reset();
  }
}

/// The kernel's time is what remains of a region's own when its waits and its samples are taken
/// away. That is noisy, but the clock tells exactly how many samples fell in the kernel in all.
void SampledThread::estimateKernelTime(Tallies &tallies,
                                       const std::map<int32_t, Row *> &rows) const {
  const std::vector<TreeCopy::Entry> &entries = tree.entries();
  const double tick = nanosecondsPerTick();
  std::vector<double> own(entries.size());
  for (size_t node = 1; node < entries.size(); ++node) {
    const double unseen = node < unseenTicks.size() ? tick * double(unseenTicks[node]) : 0;
    if (const auto row = rows.find(entries[node].path); row != rows.end())
      own[node] += double(row->second->selfNanoseconds) -
                   tick * double(entries[node].node->closingWaitTicks);
    own[node] -= unseen;
    own[entries[node].parent] += unseen;
  }
  const auto ran = double(ring ? ring->runNanoseconds() : runNanoseconds);
  double inKernel = ran - double(period), remainders = 0, outside = ran;
  for (size_t node = entries.size(); node-- > 0;) {
    const auto found = tallies.find(entries[node].path);
    const Tally &tally = found == tallies.end() ? Tally() : found->second;
    const double running =
        node ? own[node] - double(tally.costs.blockedNanoseconds + tally.costs.cpuWaitNanoseconds)
             : outside;
    outside -= running;
    inKernel -= double(tally.samples * period);
    remainders += own[node] = std::max(running - double(tally.samples * period), 0.0);
  }
  for (size_t node = 1; node < entries.size() && inKernel > 0; ++node)
    if (own[node] > 0)
      tallies[entries[node].path].costs.kernelNanoseconds =
          uint64_t(own[node] * std::min(inKernel / remainders, 1.0));
}

std::vector<Glimpse> SampledThread::glimpses() const {
  std::vector<Glimpse> all = spans.glimpses;
  for (size_t index = 0; index < all.size(); ++index) {
    all[index].thread = id;
    if (index + spans.openGlimpses >= all.size() && state)
      all[index].path = tree.pathOpenSince(UINT64_MAX);
  }
  return all;
}

void SampledThread::reconcile(const Tallies &tallies, const std::map<int32_t, Row *> &rows) const {
  std::vector<SampledNode> nodes;
  for (const TreeCopy::Entry &entry : tree.entries()) {
    SampledNode &node = nodes.emplace_back(SampledNode{.parent = entry.parent});
    if (const auto row = rows.find(entry.path); row != rows.end())
      node.row = row->second;
    if (const auto found = tallies.find(entry.path); found != tallies.end()) {
      node.samples = found->second.samples;
      node.offCpuNanoseconds =
          found->second.costs.blockedNanoseconds + found->second.costs.cpuWaitNanoseconds;
    }
  }
  reconcileEstimates(nodes, period);
}

Tallies SampledThread::conclude(const std::map<int32_t, Row *> &rows, uint64_t time,
                                std::map<int32_t, uint64_t> &unseen) {
  Tallies tallies = spans.settled;
  tallies[state ? tree.pathOpenSince(UINT64_MAX) : noParent].add(
      ring && !gap ? spans.openUntil(time) : spans.open);
  constexpr uint64_t fewLost = 50;
  // The first sample comes after a whole period, so the briefest threads would have too few.
  const bool wasBrief = state && state->endedNanoseconds &&
                        state->endedNanoseconds - state->startedNanoseconds < 4 * period;
  if (!state || wasBrief || spans.lostRecords * fewLost > spans.keptRecords) {
    for (const auto &[path, row] : rows)
      unseen[path] += row->nanoseconds;
    return tallies;
  }
  accountForGap();
  reconcile(tallies, rows);
  estimateKernelTime(tallies, rows);
  for (size_t node = 1; node < unseenTicks.size(); ++node)
    if (unseenTicks[node] > 0)
      unseen[tree.entries()[node].path] +=
          uint64_t(double(unseenTicks[node]) * nanosecondsPerTick());
  return tallies;
}

} // namespace pragmeter
