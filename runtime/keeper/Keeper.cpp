#include "runtime/keeper/Keeper.h"

#include "runtime/keeper/KeptProcess.h"
#include "runtime/keeper/Outcome.h"
#include "runtime/keeper/Streams.h"
#include "runtime/process/Postings.h"
#include "runtime/process/Process.h"
#include "runtime/system/Futex.h"
#include "runtime/system/Loader.h"
#include "support/Units.h"

#include <csignal>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>

namespace pragmeter {
namespace {

constinit Family *keptFamily = nullptr;
/// When the job was told to end.
constinit std::atomic<uint64_t> warnedAt = 0;

/// Trouble with one process's figures must not cost the others theirs.
template <typename Work> bool attempt(const KeptProcess &member, Work work) {
  try {
    return work();
  } catch (const std::exception &error) {
    const bool isMemory = dynamic_cast<const std::bad_alloc *>(&error);
    warn("cannot report on process " + std::to_string(member.board.life.pid) + ": " +
         (isMemory ? "out of memory" : error.what()));
    return false;
  }
}

class Keeper {
public:
  explicit Keeper(Family &family) : family(family), everyone(family, familyByte) {}

  void run() {
    for (;;) {
      const uint32_t rings = family.doorbell;
      const bool allGone = everyone.haveGone();
      wakeAt = everyone.rings() ? never : monotonicNanoseconds() + polling;
      admit();
      if (warnedAt && !std::exchange(isWarned, true)) {
        outcome.expectKill();
        for (const auto &member : members)
          member->nextSave = member->savePause = 1;
      }
      prepareForBatchKill();
      // A dying process may let go of the family's byte before its own.
      for (size_t index = 0; allGone && index < members.size(); ++index)
        members[index]->life.takeAsGone();
      // The first process comes last, and may add to the list.
      for (size_t index = members.size(); index-- > 0;)
        if (!members[index]->life.haveGone())
          serve(*members[index]);
      buryEnded();
      if (allGone)
        break;
      if (everyone.haveGone())
        continue;
      tendStreams();
      const uint64_t now = monotonicNanoseconds();
      sleepWhile(&family.doorbell, rings, std::min(wakeAt - std::min(wakeAt, now), 3600 * second));
    }
    setLock(family.descriptor, anyUnsavedByte, F_UNLCK);
    outcome.printReports();
    mentionUnfollowed();
  }

private:
  /// Slurm kills the rest of a step, and so us, within milliseconds of its last task's end. That is
  /// too soon to save a large profile, so a batch job that lasts keeps one in place.
  void prepareForBatchKill() {
    const uint64_t delay = std::min(second, settings().flushNanoseconds);
    if (!job().isBatch || !delay || isWarned || !outputDirectory().empty() || isPrepared)
      return;
    if (monotonicNanoseconds() < startedAt + delay) {
      wakeAt = std::min(wakeAt, startedAt + delay);
      return;
    }
    isPrepared = true;
    outcome.expectKill();
    for (const auto &member : members) {
      member->nextSave = 1;
      member->savePause = delay;
    }
  }

  void mentionUnfollowed() {
    const uint64_t count = family.unfollowed;
    if (count > std::exchange(mentioned, count))
      warn(showCountOf(count, "forked child", "forked children") +
           " left no figures so far: the keeper cannot follow a child that has changed its user or "
           "root, "
           "or more than `ulimit -f` has room for; let such children call exit");
  }

  static constexpr uint64_t polling = 20 * millisecond;

  void admit() {
    for (const uint64_t taken =
             std::min<uint64_t>(family.stripesTaken, family.stripeCount - firstStripe);
         stripesSeen < taken; ++stripesSeen)
      unready.push_back(firstStripe + stripesSeen);
    std::erase_if(unready, [this](uint64_t stripe) {
      std::unique_ptr<KeptProcess> member = KeptProcess::find(family, stripe);
      if (!member)
        return false;
      members.push_back(std::move(member));
      streamsAreStale = true;
      return true;
    });
  }

  void serve(KeptProcess &member) {
    const uint64_t now = monotonicNanoseconds();
    if (!member.life.rings())
      wakeAt = std::min(wakeAt, now + std::max(polling, members.size() * polling / 100));
    answer(member);
    if (member.board.hasExited)
      return;
    member.observation->notice();
    saveIfDue(member, now);
    if (!member.board.samples)
      return;
    if (now >= member.nextLook &&
        !attempt(member, [&] { return member.lookForLongCalls(now), true; }))
      member.nextLook = never;
    wakeAt = std::min(wakeAt, member.nextLook);
  }

  void saveIfDue(KeptProcess &member, uint64_t now) {
    if (outcome.directoryForProgress().empty() || !member.board.enteredRegion ||
        (!settings().flushNanoseconds && !isWarned))
      return;
    // After a warning, saves start anew and thin out slowly.
    uint64_t interval = settings().flushNanoseconds ? settings().flushNanoseconds : never;
    if (isWarned)
      interval = std::min(
          interval, std::max(250 * millisecond, (now - std::min<uint64_t>(now, warnedAt)) / 20));
    // Early saves come sooner, in case the keeper is killed with the job.
    if (!member.nextSave)
      member.nextSave = now + (member.savePause = std::min(10 * millisecond, interval));
    if (now >= member.nextSave) {
      const bool isSound =
          attempt(member, [&] { return save(member, /*wasAskedFor=*/false), true; });
      // The next file must be in place by the time this one is `interval` old.
      const uint64_t took = monotonicNanoseconds() - now;
      const uint64_t pause = member.savePause =
          std::min(std::max(10 * member.savePause, 10 * millisecond), interval);
      member.nextSave = isSound ? now + std::max(pause - std::min(pause, took), 2 * took) : never;
    }
    wakeAt = std::min(wakeAt, member.nextSave);
  }

  /// A process that is freeing trees is soon done, unless it has been stopped.
  static std::optional<Profile> snapshotOf(KeptProcess &member, bool wasAskedFor,
                                           bool withTimeline) {
    for (int tries = wasAskedFor ? 2000 : 1; tries > 0; --tries, usleep(1000))
      if (std::optional<Profile> profile =
              member.snapshot(wasAskedFor, withTimeline && settings().traces))
        return profile;
    return std::nullopt;
  }

  bool save(KeptProcess &member, bool wasAskedFor) {
    const std::optional<Profile> profile =
        hasProfile(member.board) ? snapshotOf(member, wasAskedFor, true) : std::nullopt;
    return profile && outcome.saveProgress(*profile, member.file);
  }

  void answer(KeptProcess &member) {
    std::atomic<Request> &state = member.board.request;
    Request request = state;
    if ((request != Request::Save && request != Request::Report) ||
        !state.compare_exchange_strong(request, Request::Taken))
      return;
    if (request == Request::Save)
      state = attempt(member, [&] { return save(member, true); }) ? Request::Done : Request::Failed;
    else
      state = report(member);
    wakeSleepers(&state);
  }

  /// For a process that is at its exit.
  Request report(KeptProcess &member) {
    if (member.isFirst()) {
      buryOthers(member);
      outcome.decide(/*endedNormally=*/true);
    }
    if (!holdsPipe())
      followMembers();
    const bool delivers = !printsReports() || canDeliver();
    member.isReported = true;
    attempt(member, [&] {
      std::optional<Profile> profile =
          hasProfile(member.board) ? snapshotOf(member, true, true) : std::nullopt;
      if (!profile)
        return false;
      profile->process.complete = true;
      if (delivers)
        finish(*profile, member.file);
      outcome.addExited(*profile, member.file);
      return true;
    });
    if (member.isFirst()) {
      outcome.printReports();
      mentionUnfollowed();
    }
    followMembers();
    return delivers ? Request::Done : Request::Refused;
  }

  /// The others may have ended just before the first process.
  void buryOthers(const KeptProcess &first) {
    admit();
    for (const auto &member : members)
      if (member.get() != &first && member->life.haveGone(/*askKernel=*/true))
        bury(*member);
  }

  void buryEnded() {
    std::vector<KeptProcess *> ended;
    for (const auto &member : members)
      if (member->life.haveGone())
        ended.push_back(member.get());
    if (ended.empty())
      return;
    const bool hasFirst = ended.front()->isFirst();
    for (KeptProcess *member : ended)
      bury(*member);
    if (hasFirst) {
      buryOthers(*ended.front());
      setLock(family.descriptor, firstUnsavedByte, F_UNLCK);
    }
    std::erase_if(members,
                  [&](const auto &member) { return std::ranges::count(ended, member.get()); });
    streamsAreStale = true;
    // Printing may block, so if all have gone it waits until all is saved.
    if ((hasFirst || members.empty()) && !everyone.haveGone(/*askKernel=*/true))
      outcome.printReports();
  }

  void bury(KeptProcess &member) {
    // It may have been killed while it waited for us.
    answer(member);
    if (std::exchange(member.isReported, true))
      return;
    if (member.isFirst())
      outcome.decide(/*endedNormally=*/member.board.hasExited);
    if (member.board.departure == Departure::Launched)
      unlink((outcome.directoryForProgress() + "/" + member.file.name).c_str());
    else if (!member.board.hasExited && hasProfile(member.board))
      attempt(member, [&] {
        // The job, and we with it, may be killed next.
        const auto secure = [&](const Profile &early) {
          if (!outputDirectory().empty() || (member.isFirst() && !defaultDirectory().empty()))
            outcome.saveProgress(early, member.file);
        };
        Profile profile = member.snapshot(false, settings().traces, secure).value();
        profile.process.complete = member.board.departure == Departure::Finished;
        outcome.addCutShort(profile, member.file);
        return true;
      });
  }

  void followMembers() {
    std::vector<pid_t> processes;
    for (const auto &member : members)
      if (!member->isReported)
        processes.push_back(member->board.life.pid);
    followStreams(processes);
  }

  /// A reader must not wait for a pipe that only we still hold.
  void tendStreams() {
    const uint64_t now = monotonicNanoseconds();
    if (std::exchange(streamsAreStale, false) || (holdsPipe() && now >= nextStreamCheck)) {
      followMembers();
      nextStreamCheck = now + std::clamp((now - startedAt) / 10, polling, second);
    }
    if (holdsPipe())
      wakeAt = std::min(wakeAt, nextStreamCheck);
  }

  Family &family;
  Waiter everyone;
  Outcome outcome;
  std::vector<std::unique_ptr<KeptProcess>> members;
  std::vector<uint64_t> unready;
  uint64_t stripesSeen = 0, mentioned = 0;
  const uint64_t startedAt = monotonicNanoseconds();
  uint64_t wakeAt = never, nextStreamCheck = 0;
  bool isWarned = false, isPrepared = false, streamsAreStale = false;
};

void onWarning(int) {
  uint64_t none = 0;
  warnedAt.compare_exchange_strong(none, monotonicNanoseconds());
  keptFamily->ring();
}

/// Batch systems send these to every process of a job, some time before they kill them all.
void takeOnlyWarnings() {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int warning : {SIGTERM, SIGINT, SIGHUP, SIGUSR2, SIGXCPU}) {
    signal(warning, onWarning);
    sigdelset(&blocked, warning);
  }
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

void announce(Family &family) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init(&family.keeperLives, &attributes);
  pthread_mutex_lock(&family.keeperLives);
  family.state = KeeperState::Running;
}

[[noreturn]] void keep(int file) noexcept try {
  prctl(PR_SET_NAME, keeperName);
  prctl(PR_SET_TIMERSLACK, 1000); // For the gap between two looks at a call.
  void *page = mmap(nullptr, sizeof(Family), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (page == MAP_FAILED || chdir("/") != 0)
    _exit(1);
  Family &family = *(keptFamily = static_cast<Family *>(page));
  if (family.build != buildId) {
    family.state = KeeperState::Absent;
    _exit(1);
  }
  announce(family);
  companionFile({}); // While our own file is still there to go by.
  adoptClock(family.clock);
  standardStreams() = family.streams;
  const auto configuration =
      readPosting<Configuration>(family.configuration, View(file, family.offsetOf(firstStripe)));
  beginMeasuring(configuration);
  keepOnlyStreams(file);
  takeOnlyWarnings();
  if (family.endsWithContainer) // Then no warning will come.
    onWarning(SIGTERM);
  Keeper(family).run();
  _exit(0);
} catch (const std::exception &) {
  _exit(1); // Out of memory. The program notices, and reports for itself.
}

} // namespace

void keepIfAsked(int count, char **arguments) {
  if (count == 3 && arguments[0] == std::string_view(keeperName) && !getauxval(AT_SECURE))
    keep(int(strtol(arguments[1], nullptr, 10)));
}

} // namespace pragmeter
