#include "runtime/observe/SampledProcess.h"

#include "runtime/observe/Loops.h"
#include "runtime/process/Limits.h"
#include "runtime/process/Process.h"
#include "runtime/system/Accounts.h"
#include "runtime/system/Files.h"
#include "runtime/threads/ThreadState.h"
#include "support/Units.h"

namespace pragmeter {

SampledProcess::SampledProcess(const View &view, Board &board, Porter &porter)
    : view(view), board(board), porter(porter), period(settings().hotspotNanoseconds),
      code(board.life.pid), peakBytes(board.peakAtFirstRegion) {}

void SampledProcess::adopt(pid_t id, ThreadState *state) {
  auto known = std::ranges::find_if(threads, [&](const SampledThread &thread) {
    return thread.id == id && thread.descriptor() >= 0 && (!state || !thread.number);
  });
  if (known == threads.end()) {
    std::unique_ptr<Ring> ring = Ring::open(id, period, registerNanoseconds());
    if (!ring && errno != ESRCH) {
      refusal = errno;
      ++refused;
    }
    if (!ring)
      return;
    known = threads.emplace(threads.end(), id, std::move(ring), period, porter);
  }
  if (state)
    known->follow(state, view, numbers);
}

/// Returns the threads that the board still has, by their numbers.
std::map<uint32_t, ThreadState *> SampledProcess::followThreads() {
  std::map<uint32_t, ThreadState *> states;
  view.walk(board.latestThread.load(), &ThreadState::previous,
            [&](ThreadState &state) { states[state.number] = &state; });
  for (SampledThread &thread : threads) {
    const auto found = thread.number ? states.find(*thread.number) : states.end();
    thread.follow(found == states.end() ? nullptr : found->second, view, numbers);
  }
  std::erase_if(tried, [&](uint32_t number) { return !states.contains(number); });
  return states;
}

void SampledProcess::look(const std::vector<pid_t> &others, bool mayHaveGrown) {
  const std::map<uint32_t, ThreadState *> states = followThreads();
  // Among very many threads, most end at once, and a ring would only hold them up.
  const std::set<uint32_t> waited = std::exchange(waiting, {});
  for (const auto &[number, state] : states) {
    if (state->endedNanoseconds || tried.contains(number))
      continue;
    if (number >= threadsSampledAtOnce && !waited.contains(number)) {
      waiting.insert(number);
      continue;
    }
    tried.insert(number);
    adopt(state->ringLink.threadId, state);
  }
  std::set<pid_t> withRegions;
  for (const auto &[number, state] : states)
    withRegions.insert(state->ringLink.threadId);
  for (const pid_t id : others)
    if (!triedOthers.contains(id) && !withRegions.contains(id))
      adopt(id, nullptr);
  triedOthers = {others.begin(), others.end()};
  drain(mayHaveGrown);
}

void SampledProcess::drain(bool mayHaveGrown) {
  const std::map<uint32_t, ThreadState *> states = followThreads();
  std::vector<CodeMapping> mappings;
  wasIdle = true;
  for (SampledThread &thread : threads)
    wasIdle &= !thread.read(mappings);
  code.advance(std::move(mappings));
  const uint64_t now = monotonicNanoseconds();
  for (SampledThread &thread : threads)
    thread.sort(view, numbers, code, now);
  if (mayHaveGrown)
    dealOutGrowth();
  limitGlimpses();

  for (SampledThread &thread : threads) {
    if (!thread.number)
      thread.spans.settle(noParent);
    for (auto &[path, tally] : thread.spans.settled)
      for (const auto &[address, count] : std::exchange(tally.addresses, {})) {
        AddressCounts &known = totals[path].addresses;
        addressCount += !known.contains(address);
        known[addressCount <= mostSampledAddresses || known.contains(address)
                  ? address
                  : CodeAddress{address.module}] += count;
      }
  }
  threads.remove_if([&](SampledThread &thread) {
    const bool isOver = thread.descriptor() < 0 &&
                        (thread.hasFailed() || !thread.number || !states.contains(*thread.number));
    if (isOver)
      retire(thread);
    return isOver;
  });
}

/// A footprint needs many from one thread. So all but a few threads give way first.
void SampledProcess::limitGlimpses() {
  constexpr size_t mostGlimpses = 6000, mostThreads = 4;
  std::vector<Spans *> holders;
  size_t count = 0;
  for (SampledThread &thread : threads)
    if (!thread.spans.glimpses.empty())
      count += holders.emplace_back(&thread.spans)->glimpses.size();
  if (count <= mostGlimpses)
    return;
  // The first thread stays, for the serial code.
  std::sort(holders.begin() + 1, holders.end(), [](const Spans *one, const Spans *other) {
    return one->glimpses.size() > other->glimpses.size();
  });
  for (size_t index = 0; index < holders.size(); ++index)
    if (index >= mostThreads)
      holders[index]->dropGlimpses();
    else if (holders.size() <= mostThreads)
      holders[index]->thinGlimpses();
}

void SampledProcess::retire(SampledThread &thread) {
  refused += thread.hasFailed();
  paused += thread.wasPaused;
  lostRecords += thread.spans.lostRecords;
  for (const auto &[path, tally] : thread.spans.settled)
    totals[path].costs.add(tally.costs);
}

/// The rise of the peak goes to the regions that have touched new pages meanwhile. What the kernel
/// has touched for the program, as in a read(), goes to the region that was open all the while.
void SampledProcess::dealOutGrowth() {
  std::vector<Tally *> touching;
  uint64_t touched = 0, largestPage = 64 << 10;
  for (SampledThread &thread : threads) {
    largestPage = std::max(largestPage, thread.spans.largestPage);
    touching.push_back(&thread.spans.open);
    for (auto &[path, tally] : thread.spans.settled)
      touching.push_back(&tally);
  }
  for (const Tally *tally : touching)
    touched += tally->touchedBytes;
  const uint64_t peak = std::max(peakBytes, peakBytesOf(board.life.pid).value_or(0)),
                 now = readClock();
  unexplainedBytes += peak - std::exchange(peakBytes, peak);
  const uint64_t explained = std::min(unexplainedBytes, touched + touched / 4);
  for (Tally *tally : touching)
    if (const uint64_t part = std::exchange(tally->touchedBytes, 0))
      tally->costs.grownBytes += uint64_t(double(explained) * double(part) / double(touched));
  unexplainedBytes -= explained;
  const auto first = std::ranges::find_if(threads, [](const SampledThread &thread) {
    return thread.number && thread.descriptor() >= 0;
  });
  // A record may still come for a few pages.
  growsUnseen = unexplainedBytes > faultPeriod * largestPage && first != threads.end();
  // At the first look no region can have been open all the while, as the first began later.
  const uint64_t since = lastLookTicks
                             ? lastLookTicks
                             : board.ticksAtFirstRegion + (now - board.ticksAtFirstRegion) / 4;
  if (growsUnseen)
    totals[first->tree.pathOpenSince(since)].costs.grownBytes += std::exchange(unexplainedBytes, 0);
  lastLookTicks = now;
}

std::vector<int> SampledProcess::descriptors() const {
  std::vector<int> all;
  for (const SampledThread &thread : threads)
    if (thread.descriptor() >= 0)
      all.push_back(thread.descriptor());
  return all;
}

void SampledProcess::addNotes(Profile &profile) const {
  uint64_t allPaused = paused, allLost = lostRecords;
  for (const SampledThread &thread : threads) {
    allPaused += thread.wasPaused;
    allLost += thread.spans.lostRecords;
  }
  if (refused)
    profile.notes.push_back(
        "sampling: " + showCountOf(refused, "thread was", "threads were") + " left out" +
        (refusal == EPERM || refusal == ENOMEM
             ? ", since each needs " + showAmount(double(ringBytes() + getpagesize()), "B") +
                   " of locked memory; raise `ulimit -l` or kernel.perf_event_mlock_kb"
         : refusal ? " (" + describeError(refusal) + ")"
                   : ", which could not reach the keeper"));
  if (allPaused)
    profile.notes.push_back("sampling: " + showCountOf(allPaused, "thread", "threads") +
                            " left the CPU so often that only a part of the time was watched, to "
                            "spare the program");
  if (allLost)
    profile.notes.push_back("sampling: the kernel dropped " +
                            showCountOf(allLost, "record", "records") +
                            ", which came faster than they were read");
}

/// Shares of only a part of a region's time would mislead. So the user time that the process has
/// had beyond its samples goes to the paths whose own time went unseen, as a place of its own.
void SampledProcess::addUnwatched(RawSamples &raw, const Profile &profile, bool hasDied) const {
  std::map<int32_t, double> own;
  for (const PathSamples &path : raw.samples.paths)
    if (path.path != noParent) {
      own[path.path] += double(path.unseenNanoseconds);
      own[profile.paths[path.path].parent] -= double(path.unseenNanoseconds);
    }
  std::erase_if(own, [](const auto &entry) { return entry.second <= 0; });
  double unseen = 0, taken = 0;
  for (const auto &[path, nanoseconds] : own)
    unseen += nanoseconds;
  std::vector<double> counts;
  for (const AddressCounts &addresses : raw.addresses) {
    counts.push_back(0);
    for (const auto &[address, count] : addresses)
      counts.back() += double(count);
    taken += counts.back();
  }
  constexpr unsigned userTimeField = 14;
  const std::string ticks =
      hasDied ? "" : processStatField(std::to_string(board.life.pid), userTimeField);
  const double ran =
      double(strtoull(ticks.c_str(), nullptr, 10)) * 1e9 / double(sysconf(_SC_CLK_TCK));
  const double missed = ticks.empty() ? unseen : std::min(unseen, ran - taken * double(period));
  for (size_t index = 0; index < counts.size() && missed > 0; ++index)
    if (const auto found = own.find(raw.samples.paths[index].path); found != own.end())
      if (const double count = missed * found->second / unseen / double(period);
          count >= std::max(1.0, counts[index] / 10))
        raw.addresses[index][{&unwatchedModule()}] += uint64_t(count);
}

RawSamples SampledProcess::conclude(Profile &profile, Subject &subject) {
  const std::vector<int32_t> indices = subject.indicesIn(profile, numbers.paths);
  std::map<int32_t, int32_t> theirs = {{noParent, noParent}}, ours;
  for (size_t path = 0; path < indices.size(); ++path)
    if (indices[path] != Subject::unknownPath)
      ours[theirs[int32_t(path)] = indices[path]] = int32_t(path);

  Tallies all = totals;
  std::map<int32_t, uint64_t> unseen;
  std::map<uint32_t, SampledThread *> byNumber;
  for (SampledThread &thread : threads)
    if (thread.number && !subject.idleHelpers.contains(*thread.number))
      byNumber[*thread.number] = &thread;
  std::map<int32_t, PathSamples> paths;
  std::map<uint32_t, std::map<int32_t, Row *>> rows;
  for (Thread &thread : profile.threads)
    for (Row &row : thread.rows)
      if (!thread.pooled && byNumber.contains(thread.number) && ours.contains(int32_t(row.path)))
        rows[thread.number][ours[int32_t(row.path)]] = &row;
      else
        paths[int32_t(row.path)].unseenNanoseconds += row.nanoseconds;
  const uint64_t time = board.life.startedNanoseconds + subject.moment.nanoseconds;
  for (const auto &[number, thread] : byNumber)
    for (const auto &[path, tally] : thread->conclude(rows[number], time, unseen))
      all[path].add(tally);

  std::map<int32_t, AddressCounts> addresses;
  for (const auto &[path, index] : theirs) {
    if (const auto found = unseen.find(path); found != unseen.end())
      paths[index].unseenNanoseconds += found->second;
    if (const auto found = all.find(path); found != all.end()) {
      paths[index].costs = found->second.costs;
      addresses[index] = std::move(found->second.addresses);
    }
  }
  RawSamples raw{{period, code.programName(), {}, {}}, {}};
  for (auto &[index, samples] : paths) {
    samples.path = index;
    raw.samples.paths.push_back(std::move(samples));
    raw.addresses.push_back(std::move(addresses[index]));
  }
  for (const auto &[number, thread] : byNumber)
    for (const Glimpse &glimpse : thread->glimpses())
      if (const auto index = theirs.find(glimpse.path); index != theirs.end())
        raw.glimpses.emplace_back(glimpse).path = index->second;
  addUnwatched(raw, profile, subject.hasDied);
  addNotes(profile);
  if (profile.usage) // Its last look may be older.
    profile.usage->peakBytes = std::max(profile.usage->peakBytes.value_or(0), peakBytes);
  return raw;
}

} // namespace pragmeter
