#include "report/merge/CounterMerger.h"

#include "report/figures/Metrics.h"
#include "report/figures/Notes.h"

namespace pragmeter {

void CounterMerger::beginProcess(const Profile &profile, Report &report) {
  eventIndices.clear();
  for (const Event &event : profile.events) {
    const uint32_t index = intern(eventByName, event.name, report.events, event);
    const bool agrees = report.events[index] == event;
    eventIndices.push_back(agrees ? index : noEvent);
    if (!agrees)
      disputed.insert(index);
    if (event.scope == EventScope::Node)
      host = hostByName.try_emplace(profile.process.host, hostByName.size()).first->second;
  }
}

void CounterMerger::addRow(const Row &row, uint32_t index, Report &report) {
  if (row.counters.empty())
    return;
  Region &region = report.regions[index];
  add(row, index, wholeRegion, region.totals, report);
  if (hasMembers(report.breakdown))
    add(row, index, region.members.back().member, region.members.back().totals, report);
}

void CounterMerger::add(const Row &row, uint32_t region, uint32_t member, Totals &totals,
                        const Report &report) {
  const bool ofOneThread = member != wholeRegion && report.breakdown == Breakdown::Thread;
  totals.counters.resize(report.events.size());
  for (size_t i = 0; i < std::min(row.counters.size(), eventIndices.size()); ++i) {
    const uint32_t index = eventIndices[i];
    if (index == noEvent || !row.counters[i])
      continue;
    const Event &event = report.events[index];
    if (ofOneThread && event.scope != EventScope::Thread && !event.isGauge())
      continue;
    Sum amount = *row.counters[i];
    if (event.scope == EventScope::Node && !event.isGauge()) {
      // Every process of a host sees the same counter, so it adds only what it saw beyond them.
      HostCount &count = hostCounts[{region, member, index, host}];
      count.ofProcess = amount + (count.process == report.processes ? count.ofProcess : 0);
      count.process = report.processes;
      amount = std::max<Sum>(count.ofProcess - count.largest, 0);
      count.largest += amount;
    }
    totals.counters[index].add({amount, 1}, event.combining);
  }
}

void CounterMerger::finish(Report &report) const {
  for (uint32_t index = 0; index < report.events.size(); ++index) {
    const Event &event = report.events[index];
    if (disputed.contains(index))
      report.notes.push_back(event.name + ": the processes disagree on what kind of event it is; "
                                          "end its name in @sum or @max");
    const auto isCounted = [&](const Region &r) { return r.totals.counter(index).has_value(); };
    if (event.scope == EventScope::Thread || !anyRegion(report, isCounted))
      continue;
    report.notes.push_back(event.name + ": " + std::string(describeEvent(event)));
    if (event.scope != EventScope::Node || event.isGauge())
      continue;
    noteRegions(report, event.name + " has no total in", ": its processes ran one after another",
                [&](const Region &r) { return r.staggered && isCounted(r); });
    for (Region &region : report.regions)
      if (region.staggered && isCounted(region)) {
        region.totals.counters[index] = {};
        for (MemberTotals &member : region.members)
          if (!report.members[member.member].rank && index < member.totals.counters.size())
            member.totals.counters[index] = {};
      }
  }
}

} // namespace pragmeter
