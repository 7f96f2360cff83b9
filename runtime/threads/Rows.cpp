#include "runtime/threads/Rows.h"

#include "profile/Fields.h"
#include "runtime/process/Process.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Estimates.h"
#include "runtime/tree/Sites.h"
#include "support/Rounding.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pragmeter {
namespace {

/// Newton's method, as the runtime does without libm.
double rootOf(double square) {
  constexpr int steps = 80; // Each at least halves the error.
  double root = square + 1;
  for (int step = 0; step < steps && square > 0; ++step)
    root = (root + square / root) / 2;
  return square > 0 ? root : 0;
}

Work workOf(bool given, double amount) {
  if (!given)
    return {};
  return std::isfinite(amount) ? Work{Work::State::Given, amount} : Work{Work::State::Invalid};
}

std::optional<uint64_t> iterationsOf(const Node &node, bool open) {
  const uint32_t flags = node.site->descriptor.flags;
  if (!(flags & (PRAGMETER_SITE_COUNTS_ITERATIONS | PRAGMETER_SITE_TEAM_ITERATIONS)))
    return std::nullopt;
  // A worker's copy of a plain loop has no iterations to lose.
  const bool ranNone = node.calls == 0 && !(flags & PRAGMETER_SITE_TEAM_ITERATIONS);
  if (!ranNone &&
      (open || (node.facts & LostItsStop) || node.recursiveCalls != node.recursiveStops))
    return std::nullopt;
  return node.iterations;
}

/// Only a thread itself can read its counters, so a call that is open on another adds nothing.
std::vector<std::optional<int64_t>> countersOf(const ThreadState &thread, const Node &node,
                                               bool open) {
  const ThreadCounters &running = thread.counters;
  std::vector<std::optional<int64_t>> counters(running.eventCount);
  const bool readable = open && &thread == hot.thread;
  const uint64_t shared = running.shared ? running.shared->events : 0;
  bool hasCounted = !open || readable || node.shortest != UINT64_MAX;
  for (size_t event = 0; event < counters.size(); ++event)
    hasCounted |= !(shared >> event & 1) && node.counters()[event].total != 0;
  for (size_t event = 0; hasCounted && event < counters.size(); ++event) {
    const NodeCounter &counter = node.counters()[event];
    if ((running.counted >> event & 1) && counter.total != SharedCounters::noReading)
      counters[event] = counter.total + (readable ? running.count(event) - counter.atStart : 0);
  }
  return counters;
}

void addRow(Row &sum, const Row &row, const CounterPlan &plan) {
  addFields(sum, row);
  for (size_t event = 0; event < sum.counters.size(); ++event)
    if (plan.events[event].isGauge())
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

uint32_t PathTable::intern(Path path, uint64_t order) {
  const uint64_t key = uint64_t(uint32_t(path.parent)) << 32 | path.site;
  if (const auto found = indices.find(key); found != indices.end()) {
    orders[found->second] = std::min(orders[found->second], order);
    return found->second;
  }
  // Growing first keeps the three in step if memory runs out.
  if (paths.size() == std::min(paths.capacity(), orders.capacity())) {
    paths.reserve(2 * paths.size() + 16);
    orders.reserve(paths.capacity());
  }
  indices.emplace(key, paths.size());
  paths.push_back(path);
  orders.push_back(order);
  return paths.size() - 1;
}

void PathTable::fill(Profile &profile) const {
  std::vector<uint32_t> sorted(paths.size()), position(paths.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, {}, [this](uint32_t path) { return orders[path]; });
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

Thread collectRows(const ThreadState &thread, PathTable &paths, Moment moment) {
  const auto nanoseconds = [&](uint64_t ticks) {
    return rounded(double(ticks) * moment.nanosecondsPerTick);
  };
  Thread result{thread.number, 0, {}, thread.startedNanoseconds};
  std::vector<TickTally> tallies(1); // By node number: the root has a tally but no row.
  const uint64_t age = nanosecondsSinceStart();
  const uint64_t ageTicks = readClock();
  tallies[0].ticks = uint64_t(double(age - thread.startedNanoseconds) / moment.nanosecondsPerTick);
  for (const Node *node = thread.tree.root.next; node; node = node->next) {
    const size_t parent = node->parent->number;
    const int32_t parentPath = parent ? int32_t(result.rows[parent - 1].path) : noParent;
    Row &row = result.rows.emplace_back();
    row.path = paths.intern({parentPath, node->siteIndex - 1}, node->order);

    auto ticks = int64_t(node->ticks);
    const bool open = ticks < 0 || node->openAs == OpenAs::Untimed;
    if (ticks < 0)
      ticks = std::max<int64_t>(ticks + int64_t(moment.ticks), 0);
    const SampledTicks sampled = estimateUntimed(thread, *node);
    const bool waits = node->site->descriptor.flags & PRAGMETER_SITE_MPI;
    tallies.push_back({.parent = parent,
                       .ticks = ticks + sampled.ticks,
                       .closingWait = node->closingWaitTicks,
                       .wait = waits ? uint64_t(ticks) : uint64_t(node->waitTicks),
                       .estimated = sampled.ticks,
                       .isSampled = sampled.untimedCalls != 0});
    row.untimedCalls = sampled.untimedCalls;
    row.errorNanoseconds = nanoseconds(uint64_t(2 * rootOf(sampled.variance)) + sampled.bias);

    row.recursiveCalls = node->recursiveCalls;
    row.calls = std::max<uint64_t>(node->calls, row.recursiveCalls);
    row.untimedCalls = std::min(row.untimedCalls, row.calls);
    row.skipped = node->skipped;
    if (const uint64_t start = node->startedAt; row.calls && start && start <= ageTicks)
      row.lastStartNanoseconds = age - std::min(age, nanoseconds(ageTicks - start));
    row.unfinished = open || ((node->facts & LostItsStop) && (node->facts & (HasFlops | HasBytes)));
    row.iterations = iterationsOf(*node, open);
    if (const uint64_t shortest = node->shortest; shortest != UINT64_MAX && !row.untimedCalls) {
      row.minNanoseconds = nanoseconds(shortest);
      row.maxNanoseconds = nanoseconds(std::max<uint64_t>(node->longest, shortest));
    }
    row.counters = countersOf(thread, *node, open);
    if (row.untimedCalls)
      std::ranges::fill(row.counters, std::nullopt);
    row.flops = workOf(node->facts & HasFlops, node->flops);
    row.bytes = workOf(node->facts & HasBytes, node->bytes);
    fillCountedWork(row, thread, *node);
  }
  fitEstimates(tallies);
  for (size_t number = result.rows.size(); number > 0; --number) {
    const TickTally &tally = tallies[number];
    const uint64_t total = tally.ticks + tally.closingWait;
    Row &row = result.rows[number - 1];
    row.nanoseconds = nanoseconds(total);
    row.selfNanoseconds = nanoseconds(total - std::min(total, tally.inChildren));
    row.waitNanoseconds = nanoseconds(std::min(total, tally.wait + tally.closingWait));
    TickTally &parent = tallies[tally.parent];
    parent.closingWait += tally.closingWait;
    parent.wait += tally.wait;
    parent.inChildren += total;
  }
  result.rows.shrink_to_fit();
  return result;
}

void ThreadPool::add(const Thread &thread, const CounterPlan &plan) {
  if (sum.pooled++ == 0)
    sum.number = thread.number;
  for (const Row &row : thread.rows) {
    auto found = rowOfPath.find(row.path);
    if (found == rowOfPath.end()) {
      sum.rows.push_back(row);
      found = rowOfPath.emplace(row.path, sum.rows.size() - 1).first;
    } else {
      addRow(sum.rows[found->second], row, plan);
    }
    Row &total = sum.rows[found->second];
    total.longestNanoseconds = std::max(total.longestNanoseconds, row.nanoseconds);
    total.longestSelfNanoseconds = std::max(total.longestSelfNanoseconds, row.selfNanoseconds);
  }
}

} // namespace pragmeter
