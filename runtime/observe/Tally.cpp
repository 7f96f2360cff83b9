#include "runtime/observe/Tally.h"

#include <algorithm>

namespace pragmeter {

void Tally::add(const Tally &more) {
  samples += more.samples;
  for (const auto &[address, count] : more.addresses)
    addresses[address] += count;
  costs.add(more.costs);
  touchedBytes += more.touchedBytes;
}

void Spans::endWait(Tally &tally, uint64_t time) const {
  if (offSince && time > offSince->time)
    (offSince->kind == RingRecord::Kind::Preempted ? tally.costs.cpuWaitNanoseconds
                                                   : tally.costs.blockedNanoseconds) +=
        time - offSince->time;
}

void Spans::add(const RingRecord &record, CodeMap &code) {
  using enum RingRecord::Kind;
  if (record.kind == RingRecord::Kind::Glimpse) {
    if (const uint64_t number = glimpsesSeen++; keeps(number)) {
      glimpses.push_back({-1, 0, number, code.find(record.value, record.time), record.registers});
      ++openGlimpses;
    }
    return;
  }
  ++keptRecords;
  if (record.kind == Resumed)
    endWait(open, record.time);
  offSince.reset();
  if (record.kind == Sample) {
    ++open.samples;
    ++open.addresses[code.find(record.value, record.time)];
  } else if (record.kind == Fault) {
    open.touchedBytes += faultPeriod * record.value;
    largestPage = std::max(largestPage, record.value);
  } else if (record.kind == Lost) {
    lostRecords += record.value;
  } else if (record.kind != Resumed) {
    offSince = record;
    ++switches;
  }
}

void Spans::settle(int32_t path) {
  settled[path].add(std::exchange(open, {}));
  for (; openGlimpses; --openGlimpses)
    glimpses[glimpses.size() - openGlimpses].path = path;
}

/// In runs, since two in a row show how fast an address moves.
bool Spans::keeps(uint64_t glimpse) const {
  constexpr uint64_t run = 8;
  return thinning && glimpse / run % thinning == 0;
}

void Spans::dropGlimpses() {
  thinning = openGlimpses = 0;
  glimpses = std::vector<Glimpse>();
}

void Spans::thinGlimpses() {
  thinning *= 2;
  const auto isDropped = [&](const Glimpse &glimpse) { return !keeps(glimpse.number); };
  openGlimpses -= std::count_if(glimpses.end() - openGlimpses, glimpses.end(), isDropped);
  std::erase_if(glimpses, isDropped);
}

Tally Spans::openUntil(uint64_t time) const {
  Tally tally = open;
  if (offSince && offSince->kind != RingRecord::Kind::Resumed)
    endWait(tally, time);
  return tally;
}

} // namespace pragmeter
