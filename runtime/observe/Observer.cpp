#include "runtime/observe/Observer.h"

#include "runtime/observe/KeeperThread.h"
#include "runtime/observe/Permission.h"
#include "runtime/process/Process.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

namespace pragmeter {
namespace {

/// Over everything that the two threads share.
constinit Mutex keeperMutex;

} // namespace

class Observer {
public:
  static Observer &instance() {
    static constinit Observer *only = nullptr;
    return *(only ? only : only = new Observer);
  }

  void wake() {
    if (bell < 0 && (bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) >= 0)
      startThread(run, this);
    eventfd_write(bell, 1);
  }

  std::vector<Observation *> observations;
  Porter porter;
  bool maySample = false;
  std::string obstacle;

private:
  /// Takes milliseconds, so the keeper must not wait for it.
  void prepare() {
    // Each ring has two descriptors.
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
      limit.rlim_cur = limit.rlim_max;
      setrlimit(RLIMIT_NOFILE, &limit);
    }
    int error = seccompForbidsPerf() ? EPERM : 0;
    if (!error && ((idleEvent = openIdleEvent()) < 0 || !porter.start()))
      error = errno;
    const std::scoped_lock lock(keeperMutex);
    maySample = !error;
    if (error)
      obstacle = describeRefusal(error);
  }

  /// Returns for how many milliseconds nothing is due.
  int lookAtAll(std::vector<pollfd> &awaited) {
    std::set<int> ready;
    for (const pollfd &one : awaited)
      if (one.revents)
        ready.insert(one.fd);
    awaited = {{bell, POLLIN, 0}};
    uint64_t pause = second;
    const std::scoped_lock lock(keeperMutex);
    for (Observation *observation : observations) {
      const auto descriptors = [&] {
        return observation->samples ? observation->samples->descriptors() : std::vector<int>();
      };
      const uint64_t now = monotonicNanoseconds();
      if (now >= observation->nextLook || std::ranges::any_of(descriptors(), [&](int descriptor) {
            return ready.contains(descriptor);
          }))
        observation->look(now);
      pause = std::min(pause, observation->nextLook - std::min(observation->nextLook, now));
      // A ring whose thread has ended stays ready until a look has closed it.
      for (const int descriptor : observation->hasLooked ? descriptors() : std::vector<int>())
        awaited.push_back({descriptor, POLLIN, 0});
    }
    return int(pause / millisecond) + 1;
  }

  static void *run(void *self) try {
    Observer &observer = *static_cast<Observer *>(self);
    if (settings().hotspotNanoseconds)
      observer.prepare();
    for (std::vector<pollfd> awaited;;) {
      eventfd_t rings = 0;
      eventfd_read(observer.bell, &rings);
      const int pause = observer.lookAtAll(awaited);
      poll(awaited.data(), awaited.size(), pause);
    }
  } catch (const std::bad_alloc &) {
    return nullptr;
  }

  int bell = -1;
  Descriptor idleEvent;
};

TreesLock::TreesLock(Board &board, bool hasEnded) : board(board) {
  keeperMutex.lock();
  isHeld = !board.treesLocked.exchange(true) || hasEnded;
}

TreesLock::~TreesLock() {
  if (isHeld)
    board.treesLocked = false;
  keeperMutex.unlock();
}

Observation::Observation(const View &view, Board &board, std::function<bool()> isAlive)
    : view(view), board(board), isAlive(std::move(isAlive)), usage(board) {
  const std::scoped_lock lock(keeperMutex);
  Observer::instance().observations.push_back(this);
}

Observation::~Observation() {
  const std::scoped_lock lock(keeperMutex);
  std::erase(Observer::instance().observations, this);
}

void Observation::notice() {
  const uint32_t threads = board.threadsListed;
  if (threads == threadsNoticed.exchange(threads) || board.hasExited)
    return;
  const std::scoped_lock lock(keeperMutex);
  nextLook = 0;
  Observer::instance().wake();
}

/// Since the previous call. Asking costs a fraction of what reading /proc does.
bool Observation::mayHaveRun() {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(board.life.pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
    return true;
  const uint64_t ran = uint64_t(time.tv_sec) * second + time.tv_nsec;
  return ran != std::exchange(cpuNanoseconds, ran);
}

void Observation::look(uint64_t now) {
  nextLook = now + std::clamp((now - board.life.startedNanoseconds) / 20, 5 * millisecond,
                              100 * millisecond);
  hasLooked = false;
  if (!threadsNoticed || board.hasExited || !isAlive()) {
    nextLook = never;
    return;
  }
  // The kernel's count lags by up to a tick, so it is trusted only once the rings are quiet too.
  const bool hasRun = mayHaveRun() || (samples && !samples->wasIdle);
  Observer &observer = Observer::instance();
  if (observer.maySample && !hasGivenUp && !board.treesLocked.exchange(true)) {
    try {
      if (!samples)
        samples.emplace(view, board, observer.porter);
      samples->look(usage.activeThreads(), hasRun);
      hasLooked = true;
      if (samples->growsUnseen)
        nextLook = now + 2 * millisecond;
      else if (samples->wasIdle && now - board.life.startedNanoseconds > second)
        nextLook = now + 4 * (nextLook - now);
    } catch (const std::exception &) {
      hasGivenUp = true;
    }
    board.treesLocked = false;
  }
  if (usageIsStale || hasRun)
    usageIsStale = !usage.lookIfDue(now);
}

std::optional<RawSamples> Observation::addTo(Profile &profile, Subject &subject) {
  // A shorter run would have had too few samples anyway.
  constexpr uint64_t longRun = 500 * millisecond;
  usage.addTo(profile, subject);
  if (const std::string &obstacle = Observer::instance().obstacle;
      !obstacle.empty() && profile.process.nanoseconds >= longRun)
    profile.notes.push_back(obstacle);
  if (!samples || hasGivenUp)
    return std::nullopt;
  samples->drain(/*mayHaveGrown=*/!subject.hasDied);
  return samples->conclude(profile, subject);
}

} // namespace pragmeter
