#include "report/merge/Merger.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/Metrics.h"
#include "report/figures/Notes.h"
#include "report/figures/Roofline.h"
#include "support/Units.h"

#include <algorithm>
#include <map>
#include <set>

namespace pragmeter {
namespace {

/// Notes that hold a count differ on every rank.
constexpr size_t mostNotes = 200;

Totals *totalsOf(Region *region, uint32_t member) {
  if (!region)
    return nullptr;
  const auto found = std::ranges::lower_bound(region->members, member, {}, &MemberTotals::member);
  return found != region->members.end() && found->member == member ? &found->totals : nullptr;
}

/// Different files of one name may give their functions one id.
void separateIds(std::vector<Site> &sites) {
  std::map<uint64_t, unsigned> uses;
  for (const Site &site : sites)
    ++uses[site.id];
  for (Site &site : sites)
    if (uses[site.id] > 1)
      site.id ^= site.digest.value_or(0);
}

/// Parents come before their children, so going backwards finishes each child first.
void includeNestedRegions(std::vector<Region> &regions) {
  for (auto region = regions.rbegin(); region != regions.rend(); ++region) {
    Region *parent = region->parent == noParent ? nullptr : &regions[region->parent];
    settleWork(region->totals, parent ? &parent->totals : nullptr);
    if (region->totals.counted)
      region->totals.counted->onOneThread = !region->threaded;
    for (MemberTotals &inner : region->members) {
      Totals *outer = totalsOf(parent, inner.member);
      settleWork(inner.totals, outer);
      if (outer)
        outer->selfIsUnknown |= inner.totals.lostItsTime();
    }
    if (!parent)
      continue;
    parent->totals.selfIsUnknown |= region->totals.lostItsTime();
    parent->cutShort |= region->cutShort;
    parent->holdsEstimate |= region->totals.untimedCalls != 0;
    parent->measuredCalls += region->measuredCalls;
    parent->costNanoseconds += region->costNanoseconds;
  }
}

std::vector<Region> inDepthFirstOrder(std::vector<Region> regions) {
  std::vector<uint32_t> subtreeSize(regions.size(), 1);
  for (size_t i = regions.size(); i-- > 0;)
    if (regions[i].parent != noParent)
      subtreeSize[regions[i].parent] += subtreeSize[i];

  std::vector<Region> ordered(regions.size());
  std::vector<uint32_t> place(regions.size());
  std::vector<uint32_t> nextChildPlace(regions.size());
  uint32_t nextRootPlace = 0;
  for (size_t i = 0; i < regions.size(); ++i) {
    int32_t &parent = regions[i].parent;
    uint32_t &next = parent == noParent ? nextRootPlace : nextChildPlace[parent];
    place[i] = next;
    next += subtreeSize[i];
    nextChildPlace[i] = place[i] + 1;
    if (parent != noParent)
      parent = static_cast<int32_t>(place[parent]);
    ordered[place[i]] = std::move(regions[i]);
  }
  return ordered;
}

/// --auto finds more call paths than anyone can read.
void markMinorRegions(Report &report) {
  constexpr size_t readable = 100;
  constexpr double leastShare = 0.01;
  for (Region &region : report.regions)
    region.isMinor = report.regions.size() > readable &&
                     (report.sites[region.site].automatic || report.sites[region.site].callsMpi) &&
                     region.depth > 0 && !region.totals.lostItsTime() &&
                     elapsedTimeOf(region).value_or(0) < leastShare * double(report.nanoseconds);
}

/// Overloads share their default name until the report holds more than one of them.
void tellOverloadsApart(std::vector<Site> &sites) {
  std::map<std::string, std::set<std::string>> overloads;
  const auto hasDefaultName = [](const Site &site) {
    return site.kind == SiteKind::Function && site.function.starts_with(site.name + "(");
  };
  for (const Site &site : sites)
    if (hasDefaultName(site))
      overloads[site.name].insert(site.function);
  for (Site &site : sites)
    if (hasDefaultName(site) && overloads[site.name].size() > 1)
      site.name = site.function;
}

} // namespace

void Merger::add(const Profile &profile) {
  addProcess(profile.process);
  addNotes(profile);
  addMachine(profile);
  mapFindings(profile);
  counterMerger.beginProcess(profile, report);
  mapPaths(profile);
  for (const Thread &thread : profile.threads) {
    if (thread.rows.empty())
      continue;
    report.threads += std::max<uint64_t>(thread.pooled, 1);
    addMember(profile.process, thread);
    for (const Row &row : thread.rows)
      addRow(profile.process, thread, row);
  }
  if (profile.threads.size() > 1)
    addTurns(profile);
  deviceMerger.add(profile, regionOfPath, report);
  mpiMerger.add(profile, regionOfPath, report);
  sampleMerger.add(profile, regionOfPath, report);
  usageMerger.add(profile, report);
}

void Merger::addProcess(const Process &process) {
  if (report.processes++ == 0) {
    report.run = process.run;
    report.program = process.program;
  }
  report.nanoseconds = std::max(report.nanoseconds, process.nanoseconds);
  report.complete &= process.complete;
  if (!process.rank) {
    unfinishedOthers += !process.complete;
    return;
  }
  report.jobSize = std::max(report.jobSize, process.size);
  ranks.add(*process.rank);
  if (!process.complete)
    unfinishedRanks.add(*process.rank);
}

void Merger::addNotes(const Profile &profile) {
  for (const std::string &text : profile.notes) {
    auto note = std::ranges::find(notes, text, &Note::text);
    if (note == notes.end() && notes.size() == mostNotes) {
      ++droppedNotes;
      continue;
    }
    if (note == notes.end())
      note = notes.insert(note, {text, {}});
    if (profile.process.rank)
      note->ranks.add(*profile.process.rank);
  }
}

void Merger::addMachine(const Profile &profile) {
  hosts.insert(profile.process.host);
  if (report.machine.empty())
    report.machine = profile.machine;
  report.mixesMachines |= !profile.machine.empty() && profile.machine != report.machine;
  if (!report.peaks || report.mixesMachines)
    report.peaks = report.mixesMachines ? std::nullopt : profile.peaks;
}

void Merger::offerPeaks(const Peaks &peaks, bool chosen) {
  if (chosen || (!report.peaks && !report.mixesMachines && peaks.machine == report.machine)) {
    report.peaks = peaks;
    report.mixesMachines = false;
  }
}

void Merger::mapFindings(const Profile &profile) {
  report.countedBeforeLto |= profile.countedBeforeLto;
  findingIndices.clear();
  for (const Finding &finding : profile.findings)
    findingIndices.push_back(intern(findingNumbers, finding, report.findings, finding));
}

void Merger::mapPaths(const Profile &profile) {
  size_t guesses = regionOfPath.size();
  regionOfPath.resize(profile.paths.size());
  for (size_t i = 0; i < profile.paths.size(); ++i) {
    const Path &path = profile.paths[i];
    const Site &site = profile.sites[path.site];
    int32_t parent =
        path.parent == noParent ? noParent : static_cast<int32_t>(regionOfPath[path.parent]);
    // Ranks mostly take the same paths in the same order.
    if (i < guesses) {
      const Region &guess = report.regions[regionOfPath[i]];
      const Site &guessed = report.sites[guess.site];
      if (guess.parent == parent && guessed.id == site.id && guessed.digest == site.digest)
        continue;
    }
    regionOfPath[i] = findRegion(parent, site);
  }
}

uint32_t Merger::findRegion(int32_t parent, const Site &site) {
  const uint32_t index =
      intern(siteByIdAndDigest, std::pair(site.id, site.digest), report.sites, site);
  auto [entry, isNew] = regionByParentAndSite.try_emplace({parent, index}, report.regions.size());
  if (isNew) {
    report.measuresMpi |= site.callsMpi;
    Region &region = report.regions.emplace_back();
    region.parent = parent;
    region.site = index;
    region.depth = parent == noParent ? 0 : report.regions[parent].depth + 1;
    visits.emplace_back();
  }
  return entry->second;
}

void Merger::addMember(const Process &process, const Thread &thread) {
  std::vector<Member> &members = report.members;
  if (report.breakdown == Breakdown::Thread)
    members.push_back({process.rank, process.pid, thread.number, thread.pooled});
  if (report.breakdown == Breakdown::Rank &&
      (members.empty() || members.back().rank != process.rank))
    members.push_back({process.rank});
}

void Merger::addRow(const Process &process, const Thread &thread, const Row &row) {
  uint32_t index = regionOfPath[row.path];
  Region &region = report.regions[index];
  region.totals.add(process, thread, row);
  if (hasMembers(report.breakdown)) {
    auto member = static_cast<uint32_t>(report.members.size() - 1);
    if (region.members.empty() || region.members.back().member != member)
      region.members.push_back({member, {}});
    region.members.back().totals.add(process, thread, row);
  }
  if (!isMeasured(row))
    return;
  counterMerger.addRow(row, index, report);
  for (const auto [finding, weight] : row.findings)
    addWeight(region.findings, {findingIndices[finding], weight});
  region.measuredCalls += row.calls;
  constexpr double untimedCallNanoseconds = 3;
  const uint64_t untimed = std::min(
      row.calls, row.untimedCalls + (report.sites[region.site].automatic ? row.recursiveCalls : 0));
  region.costNanoseconds += double(row.calls - untimed) * process.regionCostNanoseconds +
                            double(untimed) * untimedCallNanoseconds;
  region.holdsEstimate |= row.untimedCalls != 0;
  region.pooled |= thread.pooled > 1;
  region.threaded |= region.pooled;
  region.cutShort |= row.unfinished;
  const uint64_t longest = longestOf(thread, row);
  visit(index, process, longest);
  uint64_t &busy = visits[index].rankBusyNanoseconds;
  busy = std::max(busy, longest - std::min(longest, row.waitNanoseconds.value_or(0)));
  if (row.calls)
    visitThread(index, thread);
}

void Merger::visitThread(uint32_t index, const Thread &thread) {
  uint64_t &firstEnd = visits[index].firstThreadEnd;
  report.regions[index].threadsStaggered |= thread.startedNanoseconds >= firstEnd;
  firstEnd = std::min(firstEnd, thread.endedNanoseconds.value_or(UINT64_MAX));
}

void Merger::visit(uint32_t index, const Process &process, uint64_t nanoseconds) {
  Region &region = report.regions[index];
  Visit &last = visits[index];
  if (last.process == report.processes) {
    region.threaded = true;
  } else {
    if (last.process == 0 || last.rank != process.rank) {
      closeRank(index);
      last = {.rank = process.rank, .firstEndUnixMicros = UINT64_MAX};
    }
    last.process = report.processes;
    last.processNanoseconds = 0;
    last.firstThreadEnd = UINT64_MAX;
    region.staggered |= process.startedUnixMicros >= last.firstEndUnixMicros;
    last.firstEndUnixMicros = std::min(last.firstEndUnixMicros, endedUnixMicros(process));
  }
  if (nanoseconds > last.processNanoseconds) {
    region.processNanoseconds += nanoseconds - last.processNanoseconds;
    last.processNanoseconds = nanoseconds;
  }
  last.rankNanoseconds = std::max(last.rankNanoseconds, nanoseconds);
}

void Merger::addTurns(const Profile &profile) {
  std::map<uint32_t, std::vector<Stay>> stays;
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows)
      // A worker that only served in a team was there beside its master.
      if (row.calls && !thread.pooled && report.regions[regionOfPath[row.path]].threaded)
        stays[regionOfPath[row.path]].emplace_back(profile.process, thread, row);
  for (const auto &[index, ofRegion] : stays) {
    Region &region = report.regions[index];
    const Elapsed elapsed = elapsedOf(ofRegion);
    region.queued |= elapsed.isLowerBound;
    if (const double extra = elapsed.nanoseconds - double(visits[index].processNanoseconds);
        extra > 0) {
      region.turnsNanoseconds = std::max(region.turnsNanoseconds, elapsed.nanoseconds);
      region.processNanoseconds += Sum(extra);
    }
  }
}

void Merger::closeRank(uint32_t index) {
  const Visit &last = visits[index];
  if (!last.rank)
    return;
  report.regions[index].spread.add(*last.rank, last.rankNanoseconds);
  report.regions[index].busySpread.add(*last.rank, last.rankBusyNanoseconds);
}

void Merger::finishNotes() {
  std::string unfinished = unfinishedRanks.empty() ? "" : unfinishedRanks.describe();
  if (unfinishedOthers && report.processes == 1)
    unfinished = "the program";
  else if (unfinishedOthers)
    unfinished +=
        (unfinished.empty() ? "" : " and ") + showCountOf(unfinishedOthers, "process", "processes");
  if (!unfinished.empty())
    report.notes.push_back(unfinished +
                           " had not finished (killed, crashed, still running, or gone by exec or "
                           "_exit), so open regions count up to when the figures were taken");

  for (Note &note : notes) {
    if (!note.ranks.empty() && note.ranks.count() < report.ranks)
      note.text += " (" + note.ranks.describe() + ")";
    report.notes.push_back(std::move(note.text));
  }
  if (droppedNotes)
    report.notes.push_back(showCountOf(droppedNotes, "more note is", "more notes are") +
                           " in the reports of single profiles");
  counterMerger.finish(report);
  noteDoubtfulFigures(report);
  noteCountedWork(report);
  noteRoofline(report);
  noteDeviceFigures(report);
}

Report Merger::finish() && {
  for (uint32_t index = 0; index < report.regions.size(); ++index)
    closeRank(index);
  report.ranks = ranks.count();
  report.hosts = hosts.size();
  tellOverloadsApart(report.sites);
  separateIds(report.sites);
  includeNestedRegions(report.regions);
  finishDeviceFigures(report);
  chooseTimesForRates(report);
  settleCoverageOnDevices(report);
  for (Region &region : report.regions)
    if (region.totals.lostItsTime())
      region.spread = region.busySpread = {};
  report.regions = inDepthFirstOrder(std::move(report.regions));
  markMinorRegions(report);
  mpiMerger.finish(report);
  finishNotes();
  usageMerger.finish(report);
  sampleMerger.finish(report);
  return std::move(report);
}

} // namespace pragmeter
