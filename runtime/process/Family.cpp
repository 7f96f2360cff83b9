#include "runtime/process/Family.h"

#include "runtime/process/Postings.h"
#include "runtime/process/Process.h"
#include "runtime/process/Spawn.h"
#include "runtime/system/Descriptor.h"
#include "runtime/system/FamilyFile.h"
#include "runtime/system/Futex.h"
#include "runtime/system/SystemCalls.h"

#include <bit>
#include <charconv>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

namespace pragmeter {
namespace {

constinit Board privateBoard;
constinit std::atomic<Board *> currentBoard = &privateBoard;
constinit Family *family = nullptr;
constinit bool isMember = false; ///< The keeper can read this process's board.
constinit bool isUnfollowed = false;

/// A descriptor with locks of its own. A `pid` of 0 is this process. It does not allocate.
int reopen(pid_t pid, int descriptor) {
  char name[16] = "fd/";
  std::to_chars(name + 3, std::end(name) - 1, descriptor);
  return openInProc(pid, name, O_RDWR);
}

/// Holds the stripe's byte until this process ends or execs. No child inherits it.
bool showSignOfLife(int file, uint64_t stripe) {
  const Descriptor own(reopen(0, file));
  if (own < 0 || !setLock(own, stripe, F_WRLCK))
    return false;
  void *page = mmap(nullptr, 1, PROT_NONE, MAP_SHARED, own, 0);
  return page != MAP_FAILED && madvise(page, 1, MADV_DONTFORK) == 0;
}

bool takeStripe(int file) {
  const uint64_t stripe = firstStripe + family->stripesTaken++;
  return stripe < family->stripeCount && showSignOfLife(file, stripe) && isHeld(file, stripe) &&
         shareThrough(file, family->offsetOf(stripe), family->bytesOf(stripe));
}

bool keeperHasDied() {
  return __atomic_load_n(&family->keeperLives.__data.__lock, __ATOMIC_RELAXED) & FUTEX_OWNER_DIED;
}

bool keeperIsThere() { return family && family->state != KeeperState::Absent && !keeperHasDied(); }

bool createBoard() {
  auto *fresh = createShared<Board>();
  if (!fresh)
    return false;
  fresh->life = privateBoard.life;
  fresh->hasCollectors = privateBoard.hasCollectors.load();
  fresh->countedBeforeLto = privateBoard.countedBeforeLto.load();
  fresh->isReady = true;
  currentBoard = fresh;
  return true;
}

bool isInContainer() {
  constexpr ino_t hostsProcesses = 0xeffffffc; // The kernel's fixed number for that namespace.
  struct stat status{};
  return readStatus("/proc/self/ns/pid", status) && status.st_ino != hostsProcesses;
}

/// The file is sparse, so its size costs nothing, but `ulimit -f` applies to it.
Family *createFamily(int file) {
  constexpr uint64_t ample = uint64_t{1} << 62, least = uint64_t{1} << 28;
  constexpr uint64_t leastForChild = 16 << 20, mostForChild = uint64_t{1} << 36, children = 4096;
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const uint64_t bytes = std::bit_floor(std::min<uint64_t>(limit.rlim_cur, ample));
  if (bytes < least || ftruncate(file, off_t(bytes)) != 0 || !setLock(file, familyByte, F_WRLCK))
    return nullptr;
  void *page = mmap(nullptr, sizeof(Family), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (page == MAP_FAILED)
    return nullptr;
  auto *created = new (page) Family;
  created->halfBytes = bytes / 2;
  created->childBytes = std::clamp(bytes / 2 / children, leastForChild, mostForChild);
  created->stripeCount = firstStripe + 1 + bytes / 2 / created->childBytes;
  created->endsWithContainer = (getpid() == 1 || getppid() == 1) && isInContainer();
  created->file = identityOf(file);
  created->clock = clockOrigin();
  created->streams = standardStreams();
  return created;
}

} // namespace

constinit Mutex familyMutex;

Board &board() { return *currentBoard.load(std::memory_order_acquire); }

uint64_t Family::offsetOf(uint64_t stripe) const {
  return stripe == firstStripe ? largestPage : halfBytes + (stripe - firstStripe - 1) * childBytes;
}

void Family::ring() {
  ++doorbell;
  wakeSleepers(&doorbell);
}

void foundFamily(const Configuration &configuration) {
  // A keeper would not have a set-user-id program's rights, or would keep them too long.
  if (!ownFigures() || getauxval(AT_SECURE))
    return;
  const Descriptor file(memfd_create("pragmeter", MFD_CLOEXEC));
  if (file < 0 || !(family = createFamily(file)) || !takeStripe(file) || !createBoard())
    return;
  family->configuration.post(pack(configuration));
  // The numbers of closed standard streams must stay free in the keeper.
  const Descriptor keepers(fcntl(Descriptor(reopen(0, file)), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  if (keepers < 0 || !setLock(keepers, firstUnsavedByte, F_WRLCK) ||
      !setLock(keepers, anyUnsavedByte, F_WRLCK))
    return;
  family->descriptor = keepers;
  family->state = KeeperState::Starting;
  spawnKeeper(*family, configuration.job.run);
  isMember = true;
}

bool openBoard() {
  const std::scoped_lock lock(familyMutex);
  if (currentBoard != &privateBoard)
    return true;
  if (keeperIsThere()) {
    const Descriptor file(reopen(family->keeper, family->descriptor));
    // The keeper's pid may have gone to another process.
    isMember = identityOf(file) == family->file && takeStripe(file);
    family->unfollowed += isUnfollowed = !isMember;
  }
  if (!createBoard())
    return isMember = false;
  ringKeeper();
  return true;
}

void leaveBoard() {
  const bool hasCollectors = board().hasCollectors, beforeLto = board().countedBeforeLto;
  currentBoard = new (&privateBoard) Board;
  privateBoard.hasCollectors = hasCollectors;
  privateBoard.countedBeforeLto = beforeLto;
  isMember = isUnfollowed = false;
  forgetSharedMemory();
  ownFigures();
}

bool hasKeeper() { return isMember && keeperIsThere(); }
bool hasRelatives() { return hasKeeper() && (family->stripesTaken > 1 || family->unfollowed); }

void noteExit() {
  board().hasExited = true;
  if (isUnfollowed)
    --family->unfollowed;
}

void ringKeeper() {
  if (isMember)
    family->ring();
}

Request askKeeper(Request request) {
  // A keeper that has been stopped, or never got going, must not hold the program up.
  constexpr uint64_t patience = 3'000'000'000, glance = 20'000'000;
  if (!hasKeeper())
    return Request::Refused;
  std::atomic<Request> &state = board().request;
  state = request;
  family->ring();
  for (const uint64_t deadline = monotonicNanoseconds() + patience;;) {
    Request now = state;
    if (now != request && now != Request::Taken)
      return now;
    if ((!keeperIsThere() || (now == request && monotonicNanoseconds() > deadline)) &&
        state.compare_exchange_strong(now, Request::None))
      return Request::Refused;
    sleepWhile(&state, uint32_t(now), glance);
  }
}

} // namespace pragmeter
