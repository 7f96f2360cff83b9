#include "report/merge/MpiMerger.h"

#include "report/figures/Mpi.h"

#include <algorithm>
#include <utility>

namespace pragmeter {
namespace {

uint64_t less(uint64_t whole, uint64_t part) { return whole - std::min(whole, part); }

RegionMpi &mpiOf(Region &region) {
  if (!region.mpi)
    region.mpi = std::make_shared<RegionMpi>();
  return *region.mpi;
}

/// It only served in a team there.
bool isWorker(const Row &row) { return row.calls == 0 && row.nanoseconds != 0; }

/// A thread's time on a path, or in the whole process.
struct ThreadTime {
  uint64_t all = 0;
  uint64_t own = 0;
  uint64_t inMpi = 0; ///< With start-up.
  uint64_t startup = 0;
  uint64_t busy = 0; ///< Outside MPI and barriers.
  bool callsMpi = false;
  bool isWorker = false;
  bool isOutsider = false; ///< It neither called the region, nor served in a team there.
  bool isDoubtful = false; ///< Its waiting is unknown, or it stands for several threads.
};

/// The threads of a process on one path. The caller that was there longest leads them.
struct Team {
  ThreadTime leader;
  uint64_t threads = 0;
  Sum busy = 0;
  uint64_t longestBusy = 0;
  Sum othersInMpi = 0;
  bool hasWorkers = false;
  bool isDoubtful = false;

  void add(const ThreadTime &thread) {
    if (thread.isWorker || thread.isOutsider)
      othersInMpi += less(thread.inMpi, thread.startup);
    if (thread.isOutsider)
      return;
    if (!thread.isWorker && thread.all >= leader.all)
      leader = thread;
    ++threads;
    busy += thread.busy;
    longestBusy = std::max(longestBusy, thread.busy);
    hasWorkers |= thread.isWorker;
    isDoubtful |= thread.isDoubtful;
  }

  void addTo(UsefulTime &useful, uint32_t rank) const {
    ++useful.processes;
    useful.mpiProcesses += leader.callsMpi;
    useful.elapsed.add(rank, less(leader.all, leader.startup));
    useful.outsideMpi.add(rank, less(leader.all, leader.inMpi));
    useful.threads += hasWorkers ? threads : 1;
    useful.threadNanoseconds += hasWorkers ? busy : leader.busy;
    useful.longestThreadNanoseconds =
        std::max(useful.longestThreadNanoseconds, hasWorkers ? longestBusy : leader.busy);
    useful.missesTeams |= isDoubtful;
    useful.othersInMpi += othersInMpi;
  }
};

/// Adds a thread to the team of each of its paths, and returns its time in all regions.
ThreadTime addThread(const Profile &profile, const Thread &thread, std::span<const MpiKind> kinds,
                     std::vector<Team> &teams) {
  std::vector<ThreadTime> times(profile.paths.size());
  for (const Row &row : thread.rows) {
    ThreadTime &time = times[row.path];
    time.all = longestOf(thread, row);
    time.own = thread.pooled ? row.longestSelfNanoseconds : row.selfNanoseconds;
    time.busy = less(time.all, row.waitNanoseconds.value_or(0));
    time.isWorker = isWorker(row);
    time.isDoubtful = !row.waitNanoseconds || thread.pooled > 1 || row.timeUnknown;
  }
  ThreadTime whole;
  for (size_t index = times.size(); index-- > 0;) {
    const Path &path = profile.paths[index];
    ThreadTime &time = times[index], &outer = path.parent == noParent ? whole : times[path.parent];
    if (!time.all)
      continue;
    if (profile.sites[path.site].callsMpi) {
      time.callsMpi = true;
      time.inMpi = time.all;
      time.startup = kinds[index] == MpiKind::Startup ? time.all : 0;
    }
    // The region of --preload, which has no file, holds every thread. Those of a team have waited
    // at a barrier, for longer than the rounding of their rows.
    if (time.isWorker && !time.isDoubtful && profile.sites[path.site].file.empty() &&
        less(time.all, time.busy + time.inMpi) <= thread.rows.size())
      time.isOutsider = std::exchange(time.isWorker, false);
    teams[index].add(time);
    outer.callsMpi |= time.callsMpi;
    outer.inMpi += time.inMpi;
    outer.startup += time.startup;
    if (path.parent == noParent) {
      whole.all += time.all;
      whole.busy += time.busy;
      whole.isWorker |= time.isWorker;
      whole.isDoubtful |= time.isDoubtful;
    }
  }
  return whole;
}

/// From each thread's time in regions. The thread that started MPI leads.
Team teamOfProcess(const Profile &profile, std::span<const ThreadTime> threads) {
  const ThreadTime &first = *std::ranges::max_element(threads, {}, [](const ThreadTime &one) {
    return std::tuple(one.startup, one.callsMpi, !one.isWorker, one.all);
  });
  ThreadTime leader{.all = profile.process.nanoseconds,
                    .inMpi = first.inMpi,
                    .startup = first.startup,
                    .callsMpi = first.callsMpi,
                    .isDoubtful = first.isDoubtful};
  if (const Messages *messages = profile.messages.get(); messages && messages->size) {
    leader.all = less(messages->ended, messages->began);
    // Only rows have the time of a call that has not returned.
    leader.inMpi = profile.process.complete
                       ? messages->mpiNanoseconds
                       : std::max(messages->mpiNanoseconds, less(first.inMpi, first.startup));
    leader.startup = 0;
    leader.callsMpi = true;
  }
  const uint64_t outsideMpi = less(leader.all, leader.inMpi);
  const uint64_t inRegions = less(first.all, first.inMpi);
  leader.busy = less(outsideMpi, less(inRegions, first.busy));
  // Teams outside all regions go unseen, and those before MPI_Init or after MPI_Finalize cannot be
  // told from the rest.
  constexpr double leastCovered = 0.9, mostBeyond = 0.03;
  leader.isDoubtful |= double(inRegions) < leastCovered * double(outsideMpi) ||
                       double(less(inRegions, outsideMpi)) > mostBeyond * double(leader.all);

  Team team;
  team.add(leader);
  for (const ThreadTime &thread : threads)
    if (&thread != &first) {
      ThreadTime other = thread;
      other.isOutsider = !thread.isWorker;
      team.add(other);
    }
  team.leader = leader;
  return team;
}

/// Then there were more threads than the teams ever had.
bool replacedWorkers(const Profile &profile) {
  uint64_t lastStart = 0, firstEnd = UINT64_MAX;
  for (const Thread &thread : profile.threads)
    if (std::ranges::any_of(thread.rows, isWorker)) {
      lastStart = std::max(lastStart, thread.startedNanoseconds);
      firstEnd = std::min(firstEnd, thread.endedNanoseconds.value_or(UINT64_MAX));
    }
  return firstEnd < lastStart;
}

SizeTotals totalsOf(const SizedCalls &calls) {
  const double mean = double(calls.nanoseconds) / double(std::max<uint64_t>(calls.count, 1));
  const double prompt =
      calls.promptCount ? double(calls.promptNanoseconds) / double(calls.promptCount) : mean;
  // Calls that took much longer than the fastest have waited a little.
  constexpr double slack = 1.5, jitter = 1000;
  return {calls.count, calls.bytes, calls.nanoseconds,
          std::min(prompt, slack * double(calls.fastestNanoseconds) + jitter), mean};
}

void addMessages(const Profile &profile, std::span<const uint32_t> regionOfPath, Report &report) {
  const Messages &messages = *profile.messages;
  for (const PathMessages &path : messages.paths) {
    RegionMpi &mpi = mpiOf(report.regions[regionOfPath[path.path]]);
    mpi.messages.add({path.sent.count, path.received.count, path.sent.bytes, path.received.bytes,
                      path.unseen == 0});
    for (const SizedCalls &calls : path.sizes)
      (path.unseen ? mpi.unsized : mpi.sizes[calls.sizeClass]).add(totalsOf(calls));
    if (path.pathBefore && !mpi.siteBefore)
      mpi.siteBefore = report.regions[regionOfPath[*path.pathBefore]].site;
  }
  for (const Partner &partner : messages.partners)
    if (partner.sent.count)
      report.mpi->partners.push_back(
          {messages.rank, partner.rank, partner.sent.count, partner.sent.bytes});
  report.mpi->missesCalls |= messages.isPartial;
}

/// Without the MPI layer, rows still tell the fastest call of any size.
void addUnsized(const Profile &profile, std::span<const uint32_t> regionOfPath, Report &report) {
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows)
      if (row.calls && profile.sites[profile.paths[row.path].site].callsMpi)
        mpiOf(report.regions[regionOfPath[row.path]])
            .unsized.add(
                totalsOf({.count = row.calls,
                          .nanoseconds = row.nanoseconds,
                          .fastestNanoseconds = row.minNanoseconds.value_or(row.nanoseconds)}));
}

std::vector<MpiKind> kindsOf(const Profile &profile) {
  std::vector<MpiKind> kinds(profile.paths.size(), MpiKind::Count);
  if (profile.messages)
    for (const PathMessages &path : profile.messages->paths)
      kinds[path.path] = path.kind;
  for (size_t index = 0; index < kinds.size(); ++index)
    if (const Site &site = profile.sites[profile.paths[index].site]; kinds[index] == MpiKind::Count)
      kinds[index] = site.callsMpi ? guessKind(mpiFunctionOf(site)) : MpiKind::Other;
  return kinds;
}

/// Several processes may have been one rank, and a launcher may number them otherwise than MPI.
void settlePartners(std::deque<PartnerTotals> &partners) {
  const auto key = [](const PartnerTotals &one) { return std::pair(one.from, one.to); };
  if (!std::ranges::is_sorted(partners, {}, key))
    std::ranges::sort(partners, {}, key);
  size_t kept = 0;
  for (const PartnerTotals &next : partners)
    if (kept && key(partners[kept - 1]) == key(next)) {
      partners[kept - 1].count += next.count;
      partners[kept - 1].bytes += next.bytes;
    } else {
      partners[kept++] = next;
    }
  partners.resize(kept);
}

} // namespace

void MpiMerger::add(const Profile &profile, std::span<const uint32_t> regionOfPath,
                    Report &report) {
  const auto served = [](const Thread &one) { return std::ranges::any_of(one.rows, isWorker); };
  if (profile.threads.empty() ||
      !(profile.messages || std::ranges::any_of(profile.sites, &Site::callsMpi) ||
        std::ranges::any_of(profile.threads, served)))
    return;
  if (!report.mpi)
    report.mpi = std::make_shared<RunMpi>();

  const std::vector<MpiKind> kinds = kindsOf(profile);
  std::vector<Team> teams(profile.paths.size());
  std::vector<ThreadTime> threads;
  threads.reserve(profile.threads.size());
  for (const Thread &thread : profile.threads)
    threads.push_back(addThread(profile, thread, kinds, teams));

  const uint32_t rank = profile.process.rank.value_or(0);
  const bool replaced = replacedWorkers(profile);
  const auto addTeam = [&](const Team &team, UsefulTime &useful) {
    team.addTo(useful, rank);
    useful.missesTeams |= replaced;
  };
  addTeam(teamOfProcess(profile, threads), report.mpi->useful);
  for (size_t path = 0; path < teams.size(); ++path) {
    if (!teams[path].threads)
      continue;
    RegionMpi &mpi = mpiOf(report.regions[regionOfPath[path]]);
    addTeam(teams[path], mpi.useful);
    mpi.ownNanoseconds += teams[path].leader.own;
    mpi.kind = kinds[path];
  }
  countingProcesses += profile.messages != nullptr;
  (profile.messages ? addMessages : addUnsized)(profile, regionOfPath, report);
}

void MpiMerger::finish(Report &report) const {
  if (!report.mpi)
    return;
  RunMpi &run = *report.mpi;
  run.countsMessages =
      countingProcesses && countingProcesses >= run.useful.mpiProcesses && !run.missesCalls;
  if (run.useful.othersCallMpi())
    report.notes.emplace_back("MPI's part of the run's efficiency is unknown, because threads call "
                              "MPI that did not start it");
  settlePartners(run.partners);
  for (size_t index = report.regions.size(); index-- > 0;) {
    Region &region = report.regions[index];
    const MessageTotals &messages = mpiOf(region).messages;
    if (region.parent != noParent)
      mpiOf(report.regions[region.parent]).messages.add(messages);
  }
  divideMpiTime(report);
}

} // namespace pragmeter
