#include "runtime/snapshot/Rows.h"

#include "profile/Fields.h"
#include "runtime/process/Process.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Estimates.h"
#include "support/Rounding.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pragmeter {
namespace {

Work clauseWork(bool given, double amount) {
  if (!given)
    return {};
  return std::isfinite(amount) ? Work{Work::State::Given, amount} : Work{Work::State::Invalid};
}

std::optional<uint64_t> iterationsOf(const Node &node, uint32_t flags, bool open) {
  if (!(flags & (PRAGMETER_SITE_COUNTS_ITERATIONS | PRAGMETER_SITE_TEAM_ITERATIONS)))
    return std::nullopt;
  // A worker's copy of a plain loop has no iterations to lose.
  const bool ranNone =
      node.calls + node.recursiveCalls == 0 && !(flags & PRAGMETER_SITE_TEAM_ITERATIONS);
  if (!ranNone &&
      (open || (node.facts & LostItsStop) || node.recursiveCalls != node.recursiveStops))
    return std::nullopt;
  return node.iterations;
}

/// Only a thread itself can read its counters, so a call that is open on another adds nothing.
std::vector<std::optional<int64_t>> countersOf(const Subject &subject, const ThreadState &thread,
                                               const Node &node, bool open) {
  const ThreadCounters &running = thread.counters;
  std::vector<std::optional<int64_t>> counters(running.eventCount);
  const bool readable = open && &thread == subject.asker;
  const uint64_t shared = subject.counters.shared;
  bool hasCounted = !open || readable || node.shortest != UINT64_MAX;
  for (size_t event = 0; event < counters.size(); ++event)
    hasCounted |= !(shared >> event & 1) && node.counters()[event].total != 0;
  for (size_t event = 0; hasCounted && event < counters.size(); ++event) {
    const NodeCounter &counter = node.counters()[event];
    if ((running.counted >> event & 1) && counter.total != SharedCounters::noReading)
      counters[event] =
          counter.total +
          (readable ? subject.view.at(running.states + event)->count - counter.atStart : 0);
  }
  return counters;
}

void fillCountedWork(Row &row, const View &view, const NodeWork &work) {
  PerValue<Op, uint64_t> &ops = row.counted.emplace();
  for (const Op op : valuesOf<Op>())
    ops[op] = work.ops[size_t(op)];
  // A signal handler's region can part a call from its callee's claim to it.
  if (int64_t(ops[Op::UncountedCalls]) < 0)
    ops[Op::UncountedCalls] = 0;
  view.walk(work.weights.load(), &NodeWork::Weight::next, [&](const NodeWork::Weight &known) {
    row.findings.push_back({known.finding, double(known.weight)});
  });
}

uint64_t keyOf(Path path) { return uint64_t(uint32_t(path.parent)) << 32 | path.site; }

void addRow(Row &sum, const Row &row, std::span<const Event> events) {
  addFields(sum, row);
  for (size_t event = 0; event < sum.counters.size(); ++event)
    if (events[event].isGauge())
      sum.counters[event] = std::max(sum.counters[event], row.counters[event]);
    else
      field::AddIfAllKnown::fold(sum.counters[event], row.counters[event]);
  if (!row.counted)
    sum.counted.reset();
  else if (sum.counted)
    for (const Op op : valuesOf<Op>())
      (*sum.counted)[op] += (*row.counted)[op];
  for (const FindingWeight weight : row.findings)
    addWeight(sum.findings, weight);
}

} // namespace

RowCollector::RowCollector(Subject &subject)
    : pool(readPosting<Pool>(subject.board.pool, subject.view)), subject(subject) {
  for (const Path path : pool.paths)
    pathIndices.emplace(keyOf(path), pathIndices.size());
  for (const Row &row : pool.sum.rows)
    pooledRowOfPath.emplace(row.path, pooledRowOfPath.size());
}

bool RowCollector::holds(const ThreadState &thread) const {
  return thread.poolBatch && thread.poolBatch <= pool.batch;
}

uint32_t RowCollector::intern(Path path, uint64_t order) {
  const auto [found, isNew] = pathIndices.emplace(keyOf(path), pool.paths.size());
  if (isNew) {
    pool.paths.push_back(path);
    pool.orders.push_back(order);
  }
  pool.orders[found->second] = std::min(pool.orders[found->second], order);
  return found->second;
}

void RowCollector::fill(Profile &profile) const {
  const std::vector<Path> &paths = pool.paths;
  std::vector<uint32_t> sorted(paths.size()), position(paths.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, {}, [this](uint32_t path) { return pool.orders[path]; });
  for (const uint32_t index : sorted) {
    const auto [parent, site] = paths[index];
    position[index] = profile.paths.size();
    profile.paths.push_back({parent == noParent ? noParent : int32_t(position[parent]), site});
  }
  for (Thread &thread : profile.threads) {
    for (Row &row : thread.rows)
      row.path = position[row.path];
    std::ranges::sort(thread.rows, {}, &Row::path);
  }
}

Thread RowCollector::rowsOf(const ThreadState &thread) {
  const View &view = subject.view;
  const auto nanoseconds = [&](uint64_t ticks) {
    return rounded(double(ticks) * subject.nanosecondsPerTick);
  };
  if (thread.counters.eventCount > subject.counters.events.size())
    return {}; // It started its counters after the facts were read, and has nothing yet.
  Thread result{thread.number, 0, {}, thread.startedNanoseconds};
  if (thread.endedNanoseconds)
    result.endedNanoseconds = thread.endedNanoseconds;
  const uint64_t age = nanosecondsSinceStart(subject.board.life), ageTicks = readClock();
  const uint64_t end = result.endedNanoseconds.value_or(age);
  std::vector<TickTally> tallies(1); // By node number: the root has a tally but no row.
  tallies[0].ticks = uint64_t(double(end - thread.startedNanoseconds) / subject.nanosecondsPerTick);
  std::vector<uint32_t> openHere;
  const size_t trailing = thread.bytesAfterNode();
  for (const Node *node = &thread.tree.root; const Node *next = node->next;) {
    node = view.at(next, trailing);
    const size_t parent = node->parent ? view.at(node->parent)->number : SIZE_MAX;
    if (node->number != tallies.size() || parent >= node->number)
      throw DamagedFigures();
    const int32_t parentPath = parent ? int32_t(result.rows[parent - 1].path) : noParent;
    const uint32_t siteNumber = subject.numberOf(node->siteIndex);
    const SharedSite &site = subject.site(siteNumber);
    Row &row = result.rows.emplace_back();
    row.path = intern({parentPath, siteNumber}, node->order);

    auto ticks = int64_t(node->ticks);
    const bool open = ticks < 0 || node->openAs == OpenAs::Untimed;
    if (open)
      openHere.push_back(siteNumber);
    if (ticks < 0)
      ticks = std::max<int64_t>(
          ticks + int64_t(std::max<uint64_t>(subject.moment.ticks, node->startedAt)), 0);
    const SampledTicks sampled =
        (node->facts & IsFollowed) && !thread.trace
            ? estimateUntimed(*node,
                              samplerOf(*view.at(next, trailing + sizeof(Sampler)), trailing),
                              subject.clockPairTicks)
            : SampledTicks();
    const bool waits = site.descriptor.flags & PRAGMETER_SITE_MPI;
    tallies.push_back({.parent = parent,
                       .ticks = ticks + sampled.ticks,
                       .closingWait = node->closingWaitTicks,
                       .wait = waits ? uint64_t(ticks) : uint64_t(node->waitTicks),
                       .estimated = sampled.ticks,
                       .isSampled = sampled.untimedCalls != 0});
    row.untimedCalls = sampled.untimedCalls;
    row.errorNanoseconds = nanoseconds(uint64_t(2 * rootOf(sampled.variance)) + sampled.bias);

    row.recursiveCalls = node->recursiveCalls;
    row.calls = node->calls + row.recursiveCalls;
    row.untimedCalls = std::min(row.untimedCalls, row.calls);
    row.skipped = node->skipped;
    if (const uint64_t start = node->startedAt; row.calls && start && start <= ageTicks)
      row.lastStartNanoseconds = age - std::min(age, nanoseconds(ageTicks - start));
    row.unfinished = open || ((node->facts & LostItsStop) && (node->facts & (HasFlops | HasBytes)));
    row.iterations = iterationsOf(*node, site.descriptor.flags, open);
    if (site.doubts & LeftOnOtherStack)
      row.timeUnknown = std::max<uint64_t>(row.calls, 1);
    const bool isEachTimed = !row.untimedCalls && !site.doubts && !(node->facts & RanInParts);
    if (const uint64_t shortest = node->shortest; shortest != UINT64_MAX && isEachTimed) {
      row.minNanoseconds = nanoseconds(shortest);
      row.maxNanoseconds = nanoseconds(std::max<uint64_t>(node->longest, shortest));
    }
    row.counters = countersOf(subject, thread, *node, open);
    if (row.untimedCalls || row.timeUnknown || (node->facts & MissedCounters))
      std::ranges::fill(row.counters, std::nullopt);
    row.flops = clauseWork(node->facts & HasFlops, node->flops);
    row.bytes = clauseWork(node->facts & HasBytes, node->bytes);
    if (thread.countsWork)
      fillCountedWork(row, view, workOf(*node, thread.counters.eventCount));
  }
  if (!openHere.empty())
    openSites.push_back(std::move(openHere));
  fitEstimates(tallies);
  for (size_t number = result.rows.size(); number > 0; --number) {
    const TickTally &tally = tallies[number];
    // A signal handler's region may come just before its parent's clock has started.
    const uint64_t total = std::max(tally.ticks + tally.closingWait, tally.inChildren);
    Row &row = result.rows[number - 1];
    row.nanoseconds = nanoseconds(total);
    row.selfNanoseconds = nanoseconds(total - tally.inChildren);
    row.waitNanoseconds = nanoseconds(std::min(total, tally.wait + tally.closingWait));
    TickTally &parent = tallies[tally.parent];
    parent.closingWait += tally.closingWait;
    parent.wait += std::min(tally.wait, total); // One call of MPI may lie in another's region.
    parent.inChildren += total;
  }
  result.rows.shrink_to_fit();
  return result;
}

void RowCollector::addToPool(const Thread &thread) {
  Thread &sum = pool.sum;
  if (thread.rows.empty())
    return;
  sum.number = sum.pooled++ ? std::min(sum.number, thread.number) : thread.number;
  for (const Row &row : thread.rows) {
    const auto [found, isNew] = pooledRowOfPath.emplace(row.path, sum.rows.size());
    if (isNew)
      sum.rows.push_back(row);
    else
      addRow(sum.rows[found->second], row, subject.counters.events);
    Row &total = sum.rows[found->second];
    total.longestNanoseconds = std::max(total.longestNanoseconds, row.nanoseconds);
    total.longestSelfNanoseconds = std::max(total.longestSelfNanoseconds, row.selfNanoseconds);
  }
}

} // namespace pragmeter
