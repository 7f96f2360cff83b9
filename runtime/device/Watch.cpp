#include "runtime/device/Watch.h"
#include "runtime/system/SystemCalls.h"

#include <memory>
#include <unistd.h>
#include <utility>

namespace pragmeter {

Watch::Watch(Devices &all, ThreadState &thread, uint64_t now)
    : threadId(kernelThreadId()), stepCost(all.stepCost), innermost(measuredAround(hot.current)),
      charges(1) {
  std::vector<int64_t> ownTicks(1);
  for (const Node *node = thread.tree.root.next; node; node = node->next) {
    charges.push_back(all.ledger.region(charges[node->parent->number], node->siteIndex));
    const auto ticks = int64_t(node->ticks);
    ownTicks.push_back(ticks < 0 ? ticks + int64_t(now) : ticks);
    ownTicks[node->parent->number] -= ownTicks.back();
  }
  // No device was in use before the first source came. Since then, one may have been.
  Accounts earlier;
  for (size_t number = 1; number < charges.size(); ++number)
    if (ownTicks[number] > 0) {
      TimeAccount &account = earlier[charges[number]];
      account.parts[TimePart::Host] = ownTicks[number];
      account.uncertain =
          std::min<uint64_t>(ownTicks[number], now - std::min(now, all.watchedSince));
    }
  ticksAtStart.resize(innermost->depth + 1);
  for (const Node *node = innermost; node->parent; node = node->parent)
    ticksAtStart[node->depth] = node->ticks;

  key = all.ledger.timelines.beginThread(threadId, now, charges[innermost->number],
                                         std::move(earlier));
  // Thousands of short-lived threads must bring settling on, too.
  all.ledger.events += logSize / 2;
}

Charge Watch::chargeOf(const Node &node) {
  if (node.number < charges.size() && charges[node.number]) [[likely]]
    return charges[node.number];
  return node.parent ? learnCharge(node) : outsideRegions;
}

Charge Watch::learnCharge(const Node &node) {
  const Charge parent = chargeOf(*node.parent);
  const OverheadGuard guard;
  const std::scoped_lock lock(devicesMutex);
  try {
    charges.resize(std::max<size_t>(charges.size(), node.number + 1));
    return charges[node.number] = devices().ledger.region(parent, node.siteIndex);
  } catch (const std::bad_alloc &) {
    devices().stepsLost = true;
    return parent;
  }
}

void Watch::catchUp(const Node *open) {
  while (innermost != open && innermost->parent && innermost->depth < ticksAtStart.size())
    moveTo(*innermost->parent, innermost->ticks - ticksAtStart[innermost->depth]);
}

Charge Watch::current() {
  catchUp(measuredAround(hot.current));
  return chargeOf(*innermost);
}

void Watch::opening(const Node &node, uint64_t now) {
  catchUp(node.parent);
  moveTo(node, now);
}

void Watch::closing(const Node &node, uint64_t now) {
  catchUp(&node);
  moveTo(*node.parent, now);
}

void Watch::moveTo(const Node &node, uint64_t time) {
  innermost = &node;
  const Step step{time, chargeOf(node), stepCost};
  const uint32_t count = logged.load(std::memory_order_relaxed);
  steps[count] = step;
  logged.store(count + 1, std::memory_order_release);
  if (count + 1 == logSize) [[unlikely]]
    emptyLog();
}

bool Watch::moveLogToBacklog() {
  const std::scoped_lock lock(backlogMutex);
  try {
    backlog.insert(backlog.end(), steps + handedOver, steps + logSize);
  } catch (const std::bad_alloc &) {
    return false;
  }
  logged = handedOver = 0;
  return true;
}

void Watch::emptyLog() {
  const uint64_t start = readClock();
  const OverheadGuard guard;
  constexpr uint32_t mostWaitingLogs = 128;
  std::unique_lock lock(devicesMutex, std::try_to_lock);
  ++logsSinceHandOver;
  if (!lock && logsSinceHandOver < mostWaitingLogs && moveLogToBacklog())
    return;
  if (!lock)
    lock.lock();
  Devices &all = devices();
  all.stepsSinceFlush += uint64_t{logSize} * std::exchange(logsSinceHandOver, 0);
  // Busy host code must not push a device's few records out of the window. Many come by themselves.
  const bool recordsFlow =
      all.ledger.figures.records - all.recordsAtFlush >= Ledger::eventsPerRound / 4;
  if (recordsFlow || all.stepsSinceFlush >= 2 * Ledger::eventsPerRound) {
    all.recordsAtFlush = all.ledger.figures.records;
    all.stepsSinceFlush = 0;
    lock.unlock();
    flushDevices(recordsFlow ? Flush::IfBehind : Flush::Finished);
    lock.lock();
  }
  handOver(all);
  logged = handedOver = 0;
  // While records come, settling is left to their thread, which is not the program's.
  if (all.ledger.events >= 2 * Ledger::eventsPerRound)
    all.keepBounded();
  try {
    all.ledger.timelines.addOnThread(threadId, {start, readClock(), TimePart::Profiler});
  } catch (const std::bad_alloc &) {
    all.stepsLost = true;
  }
}

void Watch::handOver(Devices &all) {
  const std::scoped_lock lock(backlogMutex);
  const uint32_t count = logged.load(std::memory_order_acquire);
  try {
    all.ledger.timelines.addSteps(key, backlog);
    all.ledger.timelines.addSteps(key, {steps + handedOver, steps + count});
  } catch (const std::bad_alloc &) {
    all.stepsLost = true;
  }
  all.ledger.events += backlog.size() + count - handedOver;
  backlog.clear();
  handedOver = count;
}

void Watch::end(Devices &all) {
  handOver(all);
  all.ledger.timelines.endThread(key, readClock());
  std::erase(all.watches, this);
  all.keepBounded();
}

void watchThread(ThreadState &thread, uint64_t now) {
  const OverheadGuard guard;
  thread.triedWatching = true;
  const std::scoped_lock lock(devicesMutex);
  Devices &all = devices();
  try {
    auto watch = std::make_unique<Watch>(all, thread, now);
    all.watches.push_back(watch.get());
    thread.watch = watch.release();
    thread.fast = false;
  } catch (const std::bad_alloc &) {
    all.stepsLost = true;
  }
}

void watchOpening(Watch &watch, const Node &node, uint64_t now) { watch.opening(node, now); }
void watchClosing(Watch &watch, const Node &node, uint64_t now) { watch.closing(node, now); }

void unwatchThread(ThreadState &thread) {
  const std::unique_ptr<Watch> watch(std::exchange(thread.watch, nullptr));
  if (!watch)
    return;
  watch->current();
  const OverheadGuard guard;
  const std::scoped_lock lock(devicesMutex);
  watch->end(devices());
}

} // namespace pragmeter
