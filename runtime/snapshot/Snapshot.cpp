#include "runtime/snapshot/Snapshot.h"

#include "runtime/process/Process.h"
#include "runtime/snapshot/Helpers.h"
#include "runtime/snapshot/MessageFigures.h"
#include "runtime/snapshot/Rows.h"
#include "runtime/snapshot/Timeline.h"
#include "runtime/system/Files.h"
#include "runtime/system/Machine.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Instances.h"
#include "support/ShortList.h"
#include "support/StableHash.h"
#include "support/Units.h"

#include <algorithm>
#include <map>
#include <set>

namespace pragmeter {
namespace {

using SiteRecords = std::vector<const SharedSite *>;

SiteKind kindOf(const pragmeter_site &site) {
  switch (site.kind) {
  case PRAGMETER_SITE_FUNCTION:
    return SiteKind::Function;
  case PRAGMETER_SITE_LOOP:
    return SiteKind::Loop;
  case PRAGMETER_SITE_LAUNCH:
    return SiteKind::Launch;
  case PRAGMETER_SITE_OFFLOAD:
    return SiteKind::Offload;
  default:
    return SiteKind::Block;
  }
}

template <typename Visit> void forEachRow(Profile &profile, Visit visit) {
  for (Thread &thread : profile.threads)
    for (Row &row : thread.rows)
      visit(row, profile.paths[row.path].site);
}

/// Notes the sites that have a row for which `affected` holds, by name.
template <typename Test> void noteRows(Profile &profile, const char *problem, Test affected) {
  std::vector<bool> found(profile.sites.size());
  forEachRow(profile, [&](const Row &row, uint32_t site) {
    if (affected(row, site))
      found[site] = true;
  });
  ShortList names;
  for (size_t site = 0; site < found.size(); ++site)
    if (found[site])
      names.add(profile.sites[site].name);
  if (names.size())
    profile.notes.push_back(names.text() + ": " + problem);
}

using OpenSites = std::vector<std::vector<uint32_t>>;

OpenSites collectThreads(Profile &profile, Subject &subject) {
  RowCollector collector(subject);
  std::vector<const ThreadState *> threads;
  subject.view.walk(subject.board.latestThread.load(), &ThreadState::previous,
                    [&](const ThreadState &thread) { threads.push_back(&thread); });
  for (const ThreadState *thread : threads)
    if (!thread->isPooled) {
      if (Thread figures = collector.rowsOf(*thread); isIdleHelper(subject, *thread, figures))
        subject.idleHelpers.insert(thread->number);
      else
        profile.threads.push_back(std::move(figures));
    } else if (!collector.holds(*thread)) {
      collector.addToPool(collector.rowsOf(*thread));
    }
  profile.threads.push_back(std::move(collector.pool.sum));
  std::erase_if(profile.threads, [](const Thread &thread) { return thread.rows.empty(); });
  std::ranges::sort(profile.threads, {}, &Thread::number);
  collector.fill(profile);
  profile.process.regionCostNanoseconds = subject.clockPairTicks * subject.nanosecondsPerTick;
  return std::move(collector.openSites);
}

/// The first thread's first, and each place once.
void noteOpenRegions(Profile &profile, const OpenSites &threads) {
  constexpr size_t mostPlaces = 3;
  std::set<std::vector<uint32_t>> seen;
  for (size_t index = threads.size(); index-- > 0 && seen.size() < mostPlaces;) {
    if (!seen.insert(threads[index]).second)
      continue;
    std::string note = seen.size() == 1 ? "it stopped in " : "another thread stopped in ";
    for (const uint32_t site : threads[index])
      note += profile.sites[site].name + " > ";
    profile.notes.push_back(note.substr(0, note.size() - 3));
  }
}

void addEvents(Profile &profile, const CounterFacts &facts, const CounterFaults &faults) {
  profile.events = facts.events;
  profile.notes = facts.notes;
  profile.process.regionCostNanoseconds += 2 * facts.readNanoseconds;
  const uint64_t spoiled = faults.spoiled();
  uint64_t unproven = facts.unproven;
  if (spoiled | unproven)
    forEachRow(profile, [&](Row &row, uint32_t) {
      for (size_t event = 0; event < row.counters.size(); ++event) {
        unproven &= ~(uint64_t{row.counters[event].value_or(0) != 0} << event);
        if (spoiled >> event & 1)
          row.counters[event].reset();
      }
    });
  std::ranges::move(describeSharedFaults(faults, facts.events), std::back_inserter(profile.notes));
  if (unproven)
    profile.notes.push_back(
        namesOf(facts.events, unproven) +
        ": it stayed 0, also in a trial; make sure that it counts on code where "
        "you expect it");
  if (const uint64_t stalled = faults.stalled)
    profile.notes.push_back(namesOf(facts.events, stalled) +
                            ": the counters stood still while a thread ran, so its counts are "
                            "unknown; the program may have switched them off, or moved to a kind "
                            "of core that is not counted");
}

/// Sites that share an id get what sets them apart mixed into it: all of them, so that the result
/// does not depend on which a rank entered first. Those that differ only in their digest are left
/// to the merger, which also sees the ones that other ranks entered.
void separateNamesakes(std::vector<Site> &sites, const SiteRecords &records) {
  const auto mixedId = [&](size_t i) {
    const pragmeter_site &site = records[i]->descriptor;
    return stableHash(sites[i].file, sites[i].id + site.skip + (formOf(site) << 32));
  };
  std::unordered_map<uint64_t, uint64_t> firstMixed;
  std::unordered_map<uint64_t, bool> isShared;
  for (size_t i = 0; i < sites.size(); ++i)
    if (firstMixed.try_emplace(sites[i].id, mixedId(i)).first->second != mixedId(i))
      isShared[sites[i].id] = true;
  for (size_t i = 0; i < sites.size(); ++i)
    if (isShared.contains(sites[i].id))
      sites[i].id = mixedId(i);
}

void collectSites(Profile &profile, const View &view, const SiteRecords &records) {
  for (const SharedSite *record : records) {
    const pragmeter_site &site = record->descriptor;
    profile.sites.push_back({site.id, view.text(site.name), kindOf(site), view.text(site.file),
                             site.line, view.text(site.function),
                             (site.flags & PRAGMETER_SITE_AUTOMATIC) != 0,
                             (site.flags & PRAGMETER_SITE_MPI) != 0});
    if (site.digest)
      profile.sites.back().digest = site.digest;
    if (site.flags & PRAGMETER_SITE_INSTANCE)
      nameAfterInstance(profile.sites.back());
  }
  separateNamesakes(profile.sites, records);
}

/// Iterations from threads outside the region can be placed only if it has one measured path.
void placeStrayIterations(Profile &profile, const SiteRecords &records) {
  struct Place {
    Row *row = nullptr;
    bool ambiguous = false;
  };
  std::vector<Place> places(records.size());
  forEachRow(profile, [&](Row &row, uint32_t site) {
    Place &place = places[site];
    place.ambiguous |= row.skipped || (place.row && place.row->path != row.path);
    if (!place.row || !place.row->calls)
      place.row = &row;
  });
  forEachRow(profile, [&](Row &row, uint32_t site) {
    const uint64_t stray = records[site]->strayIterations;
    if (stray && places[site].ambiguous)
      row.iterations.reset();
    else if (&row == places[site].row && row.iterations)
      *row.iterations += stray;
  });
  noteRows(profile,
           "iterations are unknown, because threads outside the region ran some, and it has "
           "several call paths or a warm-up",
           [&](const Row &, uint32_t site) {
             return records[site]->strayIterations && places[site].ambiguous;
           });
}

void noteMissingFigures(Profile &profile, const SiteRecords &records, const Subject &subject) {
  const bool countable = subject.counters.countable;
  const bool lostCounters = subject.board.incidents[size_t(Incident::CountersLost)];
  constexpr uint32_t iterates = PRAGMETER_SITE_COUNTS_ITERATIONS | PRAGMETER_SITE_TEAM_ITERATIONS;
  noteRows(profile,
           "iterations are unknown, because the loop was still running, or was left by exit or "
           "longjmp, or lay beyond a limit",
           [&](const Row &row, uint32_t site) {
             return !row.iterations && (records[site]->descriptor.flags & iterates);
           });
  noteRows(profile, "iterations are unknown, because this kind of loop can hold no counter",
           [&](const Row &, uint32_t site) {
             const pragmeter_site &loop = records[site]->descriptor;
             return loop.kind == PRAGMETER_SITE_LOOP && !(loop.flags & iterates);
           });
  if (countable)
    noteRows(profile,
             "counters are unknown, because only some calls were measured; PRAGMETER_SAMPLING=off "
             "measures all",
             [](const Row &row, uint32_t) { return row.untimedCalls != 0; });
  noteRows(profile,
           "the time is unknown, because a fiber was switched inside it by other means than "
           "swapcontext",
           [&](const Row &, uint32_t site) { return records[site]->doubts & LeftOnOtherStack; });
  if (countable && !lostCounters)
    noteRows(profile, "counters may cover only the calls that had finished",
             [](const Row &row, uint32_t) { return row.unfinished; });
}

/// Which regions enclosed the teams is unknown too, so no row is spared.
void withholdTeamFigures(Profile &profile, const std::string &whyUnseen, const Board &board) {
  if (!whyUnseen.empty())
    profile.notes.push_back("OpenMP teams went unseen, so barrier waits and counters are unknown, "
                            "and workers' regions are not nested: " +
                            whyUnseen);
  else if (!board.incidents[size_t(Incident::TooManyTaskKinds)])
    return;
  forEachRow(profile, [&](Row &row, uint32_t) {
    row.waitNanoseconds.reset();
    if (!whyUnseen.empty()) {
      std::ranges::fill(row.counters, std::nullopt);
      row.counted.reset();
    }
  });
}

void addDevices(Profile &profile, Subject &subject, DeviceFigures &devices) {
  std::ranges::move(devices.notes, std::back_inserter(profile.notes));
  if (!devices.figures)
    return;
  const std::vector<int32_t> paths = subject.indicesIn(profile, devices.regions);
  profile.device = std::move(devices.figures);
  for (DeviceRow &row : profile.device->rows)
    row.path = row.path == noParent ? noParent : paths.at(row.path);
  std::erase_if(profile.device->rows,
                [](const DeviceRow &row) { return row.path == Subject::unknownPath; });
  if (!subject.wasAskedFor)
    profile.notes.push_back(
        "the figures of devices end " +
        showDuration(double(readClock() - devices.until) * subject.nanosecondsPerTick) +
        " before the others, so the latest launches and copies are missing");
}

void collectFindings(Profile &profile, const Subject &subject) {
  const View &view = subject.view;
  profile.countedBeforeLto = subject.board.countedBeforeLto;
  view.walk(subject.board.latestFinding.load(), &FindingRecord::previous,
            [&](const FindingRecord &record) {
              const pragmeter_finding &finding = record.finding;
              profile.findings.push_back({finding.kind < uint32_t(FindingKind::Count)
                                              ? FindingKind(finding.kind)
                                              : FindingKind::NotVectorised,
                                          view.text(finding.file), finding.line,
                                          view.text(finding.text), view.text(finding.fix)});
            });
  std::ranges::reverse(profile.findings);
}

/// One rank's ceilings serve the whole job, and spare the file system the others.
void addMachine(Profile &profile, const Subject &subject) {
  bool hasWork = false;
  forEachRow(profile, [&](const Row &row, uint32_t) {
    hasWork |= row.counted || amountOf(row.flops) || amountOf(row.bytes);
  });
  if (!hasWork)
    return;
  collectFindings(profile, subject);
  profile.machine = describeMachine();
  if (profile.process.rank.value_or(0) != 0)
    return;
  const std::string path = settings().peaksFile.empty() ? cachedPeaksPath(settings().cacheDirectory)
                                                        : settings().peaksFile;
  const std::optional<std::string> text = readFile(path);
  profile.peaks = readPeaks(text.value_or(""));
  if (!profile.peaks && (text || !settings().peaksFile.empty()))
    profile.notes.push_back(path + " holds no ceilings; 'pragmeter peaks --again' measures them");
}

} // namespace

Profile takeSnapshot(Subject &subject, bool withTimeline) {
  const Board &board = subject.board;
  Profile profile;
  profile.process = describeProcess(board.life);
  const OpenSites open = collectThreads(profile, subject);
  profile.process.nanoseconds = subject.moment.nanoseconds;
  // Other threads have gone on since that moment.
  for (const Thread &thread : profile.threads) {
    uint64_t end = thread.startedNanoseconds;
    for (const Row &row : thread.rows)
      end += thread.pooled ? 0 : row.selfNanoseconds;
    profile.process.nanoseconds =
        std::max({profile.process.nanoseconds, thread.endedNanoseconds.value_or(0),
                  std::min(end, nanosecondsSinceStart(board.life))});
  }
  const SiteRecords records = subject.sites();
  collectSites(profile, subject.view, records);
  addEvents(profile, subject.counters, board.counterFaults);
  if (subject.hasDied)
    noteOpenRegions(profile, open);
  std::ranges::move(describeIncidents(board), std::back_inserter(profile.notes));
  const auto remarks = readPosting<Remarks>(board.remarks, subject.view);
  for (const std::string &note : {remarks.onFilter, job().note})
    if (!note.empty())
      profile.notes.push_back(note);
  noteMissingFigures(profile, records, subject);
  placeStrayIterations(profile, records);
  withholdTeamFigures(profile, remarks.whyTeamsGoUnseen, board);
  auto devices = readPosting<DeviceFigures>(board.deviceFigures, subject.view);
  addDevices(profile, subject, devices);
  addMachine(profile, subject);
  mpi::addMessages(profile, subject, withTimeline);
  if (withTimeline)
    addTimeline(profile, subject, devices);
  return profile;
}

} // namespace pragmeter
