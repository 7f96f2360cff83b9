#include "runtime/threads/Teams.h"

#include "runtime/process/Incidents.h"
#include "runtime/system/Clock.h"
#include "runtime/threads/Tallies.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/threads/Threads.h"

#include <algorithm>
#include <span>
#include <utility>

namespace pragmeter {

// Each cache line that changes hands costs about a tenth of an empty parallel region. So only the
// worker writes its slot, and the master rewrites the team's first line only when it changes.
struct alignas(2 * cacheLine) WorkerSlot {
  ThreadState *worker = nullptr; ///< Held, so that `waitsIn` stays valid if the worker ends.
  Node *waitsIn = nullptr;
  uint64_t idleSince = 0;
  int64_t *tally = nullptr; ///< One value for each event, if asked for. It outlasts the worker.
};

/// In the master's memory, and reused for each team that it leads at this level of nesting.
struct Team {
  alignas(2 * cacheLine) const Node *region = nullptr;
  uint32_t master = 0;
  uint32_t measuredDepth = 0;
  std::span<WorkerSlot> slots; ///< The first is for thread number 1.

  alignas(2 * cacheLine) uint64_t lastEnded = 0;
  Team *outer = nullptr;
  Team *inner = nullptr;
};

namespace {

Node *innermostMeasured() { return measuredAround(hot.current); }

void vacate(WorkerSlot &slot) {
  if (slot.worker)
    releaseThread(*slot.worker);
  slot = {.tally = slot.tally};
}

Team *prepareTeam(ThreadState &master, Team *&team, size_t workers) {
  const OverheadGuard guard;
  if (!team && (team = master.arena.create<Team>())) {
    team->master = master.number;
    team->outer = master.teamwork.innermostLed;
  }
  if (!team || workers <= team->slots.size())
    return team;
  workers = std::max(workers, 2 * team->slots.size());
  auto *slots = static_cast<WorkerSlot *>(
      master.arena.allocate(workers * sizeof(WorkerSlot), alignof(WorkerSlot)));
  if (!slots)
    return nullptr;
  std::ranges::copy(team->slots, slots);
  team->slots = {slots, workers};
  return team;
}

void tallyImplicitTask(const ThreadState &worker, int sign) {
  if (int64_t *tally = worker.teamwork.slot->tally) [[unlikely]] {
    addTeamTallies(worker, sign, {tally, worker.counters.eventCount});
    addOwnTally(worker, sign, tally);
  }
}

const Team *nextLed(const ThreadState &thread) {
  const Team *running = thread.teamwork.innermostLed;
  return running ? running->inner : thread.teamwork.outermostLed;
}

uint64_t startMirroring(ThreadState &worker) {
  tallyImplicitTask(worker, -1);
  const uint64_t now = readClock();
  openMirrors(worker, *worker.teamwork.mirror, worker.teamwork.measuredDepth, now);
  worker.teamwork.taskFinished = false;
  // Last, so that neither the idling before nor the work above is counted.
  worker.counters.skip(Operation::BeginImplicitTask);
  return now;
}

void addClosingWait(const WorkerSlot &slot, uint64_t now) {
  if (now > slot.idleSince)
    slot.waitsIn->closingWaitTicks.fetch_add(now - slot.idleSince, std::memory_order_relaxed);
}

} // namespace

Team *beginTeam(uint32_t mostThreads) {
  if ((!hot.current->parent && !(tallyReaders && hot.thread)) || !mayMeasure())
    return nullptr;
  ThreadState &master = *hot.thread;
  Team *&led = master.teamwork.innermostLed;
  Team *&next = led ? led->inner : master.teamwork.outermostLed;
  // No system runs this many, but a program may ask.
  const size_t workers = std::clamp(mostThreads, 1U, 1U << 15) - 1;
  if ((!next || next->slots.size() < workers) && !prepareTeam(master, next, workers)) {
    record(Incident::OutOfMemory);
    return nullptr;
  }
  led = next;
  master.counters.discount(Operation::LeadTeam);
  const uint32_t measuredDepth = innermostMeasured()->depth;
  if (led->region != hot.current || led->measuredDepth != measuredDepth) {
    led->region = hot.current;
    led->measuredDepth = measuredDepth;
  }
  return led;
}

void endTeam(Team *team) {
  if (!team || !hot.thread || !ownsFigures() || hot.thread->teamwork.innermostLed != team)
    return;
  for (const WorkerSlot &slot : team->slots)
    __builtin_prefetch(&slot);
  const uint64_t now = readClock();
  for (const WorkerSlot &slot : team->slots)
    if (slot.idleSince > team->lastEnded)
      addClosingWait(slot, now);
  team->lastEnded = now;
  hot.thread->teamwork.innermostLed = team->outer;
}

void beginImplicitTask(Team *team, uint32_t threadNumber) {
  if (!mayMeasure())
    return;
  if (hot.thread) {
    finishImplicitTask();
    hot.thread->teamwork.slot = nullptr;
    hot.thread->teamwork.waitingSince = 0;
  }
  if (!team || threadNumber - 1 >= team->slots.size())
    return;
  ThreadState *worker = hot.thread ? hot.thread : attachThread();
  if (worker && hot.current->depth == 1 && std::exchange(worker->mirrorsProgram, false))
    worker->closeInside(worker->tree.root);
  if (!worker || hot.current->parent)
    return;
  const Transition transition(*worker, /*isOutermost=*/true);
  WorkerSlot &slot = team->slots[threadNumber - 1];
  Teamwork &teamwork = worker->teamwork;
  if (slot.worker != worker) {
    const OverheadGuard guard;
    vacate(slot);
    slot.worker = worker;
    ++worker->holders;
  }
  if (tallyReaders && !slot.tally) [[unlikely]] {
    const OverheadGuard guard;
    if (!(slot.tally = new (std::nothrow) int64_t[worker->counters.eventCount]()))
      lostTallyEvents = UINT64_MAX;
  }
  if (teamwork.mirrored != team->region || teamwork.master != team->master) {
    teamwork.mirror = &mirrorOf(*worker, *team->region);
    teamwork.mirrored = team->region;
    teamwork.master = team->master;
  }
  teamwork.slot = &slot;
  teamwork.measuredDepth = team->measuredDepth;
  startMirroring(*worker);
}

void finishImplicitTask() {
  ThreadState *worker = hot.thread;
  if (!worker || !worker->teamwork.slot || worker->teamwork.taskFinished || !mayMeasure())
    return;
  const Transition transition(*worker, /*isOutermost=*/true);
  Teamwork &teamwork = worker->teamwork;
  if (hot.current != teamwork.mirror)
    record(Incident::Abandoned, worker->closeInside(*teamwork.mirror));
  const uint64_t now = readClock();
  worker->counters.read(Operation::FinishImplicitTask);
  teamwork.slot->waitsIn = innermostMeasured();
  teamwork.slot->idleSince = now;
  tallyImplicitTask(*worker, 1);
  while (hot.current->parent)
    worker->close(now);
  teamwork.taskFinished = true;
}

bool resumeImplicitTask() {
  ThreadState *worker = hot.thread;
  if (!worker || !worker->teamwork.slot || !worker->teamwork.taskFinished || !mayMeasure() ||
      hot.current->parent)
    return false;
  const Transition transition(*worker, /*isOutermost=*/true);
  addClosingWait(*worker->teamwork.slot, startMirroring(*worker));
  return true;
}

void beginWait() {
  if (hot.current->parent && ownsFigures())
    hot.thread->teamwork.waitingSince = readClock();
}

bool endWait() {
  if (!hot.thread || !ownsFigures() || !hot.thread->teamwork.waitingSince)
    return false;
  uint64_t &since = hot.thread->teamwork.waitingSince;
  innermostMeasured()->waitTicks += readClock() - since;
  since = 0;
  hot.thread->counters.discount(Operation::Wait);
  return true;
}

void disbandTeams(ThreadState &thread) {
  for (Team *team = thread.teamwork.outermostLed; team; team = team->inner)
    for (WorkerSlot &slot : team->slots) {
      vacate(slot);
      delete[] std::exchange(slot.tally, nullptr);
    }
}

size_t tallyColumns(const ThreadState &thread) {
  const Team *team = nextLed(thread);
  size_t workers = team ? team->slots.size() : 0;
  while (workers > 0 && !team->slots[workers - 1].tally)
    --workers;
  return 1 + workers;
}

void addTeamTallies(const ThreadState &thread, int sign, std::span<int64_t> columns) {
  const size_t events = thread.counters.eventCount;
  const auto add = [&](const int64_t *counts, size_t column) {
    const size_t first = (column + 1) * events <= columns.size() ? column * events : 0;
    for (size_t event = 0; counts && event < events; ++event)
      columns[first + event] += sign * counts[event];
  };
  for (const Team *team = nextLed(thread); team; team = team->inner)
    for (size_t slot = 0; slot < team->slots.size(); ++slot)
      add(team->slots[slot].tally, team == nextLed(thread) ? slot + 1 : 0);
}

void addOwnTally(const ThreadState &thread, int sign, int64_t *column) {
  const ThreadCounters &counters = thread.counters;
  for (size_t event = 0; event < counters.eventCount; ++event)
    column[event] += sign * counters.count(event);
  if (~counters.counted & ~lostTallyEvents)
    lostTallyEvents |= ~counters.counted;
}

} // namespace pragmeter
