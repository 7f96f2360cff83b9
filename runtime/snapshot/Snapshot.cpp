#include "runtime/snapshot/Snapshot.h"

#include "runtime/process/Incidents.h"
#include "runtime/process/Process.h"
#include "runtime/system/Files.h"
#include "runtime/system/Machine.h"
#include "runtime/system/StableHash.h"
#include "runtime/threads/Feature.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/threads/Threads.h"
#include "runtime/tree/Instances.h"
#include "runtime/tree/SiteFilter.h"
#include "runtime/tree/Sites.h"
#include "support/ShortList.h"

#include <algorithm>

namespace pragmeter {
namespace {

using SiteRecords = std::vector<const SiteRecord *>;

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

/// Those of the process, which never go away.
struct AllCounters {
  const CounterSetup *setup;
  const SharedCounters *shared;
};

AllCounters collectThreads(Profile &profile) {
  const std::scoped_lock lock(threadsMutex);
  Threads &all = threads();
  const double tickLength = nanosecondsPerTick();
  profile.threads = all.finished;
  if (all.pool.total().pooled)
    profile.threads.push_back(all.pool.total());
  for (const ThreadState *thread = all.living; thread; thread = thread->next)
    profile.threads.push_back(collectRows(*thread, all.paths, {readClock(), tickLength}));
  std::erase_if(profile.threads, [](const Thread &thread) { return thread.rows.empty(); });
  std::ranges::sort(profile.threads, {}, &Thread::number);
  all.paths.fill(profile);
  profile.process.regionCostNanoseconds = ticksPerClockPair() * tickLength;
  return {all.counters, all.sharedCounters};
}

/// Brings the calling thread's open regions up to date. With none open, nothing is read: by the
/// time of exit, a library may have freed its counters.
void creditSharedCounters() {
  if (!hot.thread || !hot.thread->counters.shared || !hot.current->parent)
    return;
  hot.thread->counters.shared->refresh();
  for (Node *open = hot.current; open->parent; open = open->parent)
    if (open->openAs == OpenAs::Call)
      hot.thread->stepShared(*open, 0);
}

void addEvents(Profile &profile, AllCounters counters) {
  const CounterPlan &plan = counters.setup->plan;
  profile.events.assign(plan.events.begin(), plan.events.end());
  profile.notes = plan.notes;
  profile.process.regionCostNanoseconds += 2 * plan.readNanoseconds;
  const uint64_t spoiled = counters.shared ? counters.shared->spoiled() : 0;
  uint64_t unproven = plan.select([](const PlannedEvent &e) { return e.usesPmu && e.stayedZero; });
  if (spoiled | unproven)
    forEachRow(profile, [&](Row &row, uint32_t) {
      for (size_t event = 0; event < row.counters.size(); ++event) {
        unproven &= ~(uint64_t{row.counters[event].value_or(0) != 0} << event);
        if (spoiled >> event & 1)
          row.counters[event].reset();
      }
    });
  if (counters.shared)
    std::ranges::move(counters.shared->describeSpoiled(), std::back_inserter(profile.notes));
  if (unproven)
    profile.notes.push_back(
        plan.namesOf(unproven) +
        ": it stayed 0, also in a trial; make sure that it counts on code where "
        "you expect it");
  if (const uint64_t stalled = counters.setup->stalled)
    profile.notes.push_back(plan.namesOf(stalled) +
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

SiteRecords collectSites(Profile &profile) {
  SiteRecords records;
  for (const SiteRecord *record = firstSite(); record; record = record->next) {
    const pragmeter_site &site = record->descriptor;
    profile.sites.push_back({site.id, site.name, kindOf(site), site.file, site.line, site.function,
                             (site.flags & PRAGMETER_SITE_AUTOMATIC) != 0,
                             (site.flags & PRAGMETER_SITE_MPI) != 0});
    if (site.digest)
      profile.sites.back().digest = site.digest;
    if (site.flags & PRAGMETER_SITE_INSTANCE)
      nameAfterInstance(profile.sites.back());
    records.push_back(record);
  }
  separateNamesakes(profile.sites, records);
  return records;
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

void noteMissingFigures(Profile &profile, const SiteRecords &records, uint64_t countable) {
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
  if (countable && !timesRecorded(Incident::CountersLost))
    noteRows(profile, "counters may cover only the calls that had finished",
             [](const Row &row, uint32_t) { return row.unfinished; });
}

/// One rank's ceilings serve the whole job, and spare the file system the others.
void addMachine(Profile &profile) {
  bool hasWork = false;
  forEachRow(profile, [&](const Row &row, uint32_t) {
    hasWork |= row.counted || amountOf(row.flops) || amountOf(row.bytes);
  });
  if (!hasWork)
    return;
  collectFindings(profile);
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

Profile takeSnapshot() {
  if (hot.thread && hot.thread->countsWork)
    takeCountedWork(*hot.thread);
  creditSharedCounters();
  Profile profile;
  profile.process = describeProcess();
  const uint64_t now = readClock();
  const AllCounters counters = collectThreads(profile);
  profile.process.nanoseconds = nanosecondsSinceStart();
  const SiteRecords records = collectSites(profile);
  if (counters.setup)
    addEvents(profile, counters);
  for (std::string &note : describeIncidents())
    profile.notes.push_back(std::move(note));
  if (std::string note = noteOnSiteFilter(); !note.empty() && !profile.process.forked)
    profile.notes.push_back(std::move(note));
  if (!job().note.empty())
    profile.notes.push_back(job().note);
  noteMissingFigures(profile, records, counters.setup ? counters.setup->plan.countable() : 0);
  placeStrayIterations(profile, records);
  notifyFeatures(&Feature::collect, profile, now);
  addMachine(profile);
  return profile;
}

} // namespace pragmeter
