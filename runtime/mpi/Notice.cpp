#include "runtime/mpi/Notice.h"

#include "runtime/mpi/Library.h"
#include "runtime/preload/Hooks.h"
#include "runtime/process/MpiFigures.h"
#include "runtime/process/Process.h"
#include "runtime/system/Loader.h"
#include "runtime/threads/ThreadState.h"

namespace pragmeter::mpi {
namespace {

constinit std::atomic<bool> isLooking = false;
constinit std::atomic<unsigned long long> filesSeen = 0;

unsigned long long countLoads() {
  unsigned long long loads = 0;
  elf::anyLoadedFile([&](const dl_phdr_info &file) { return (loads = file.dlpi_adds), true; });
  return loads;
}

} // namespace

void loadLayer() {
  if (!settings().seesMpi)
    return;
  if (isStaticallyLinked()) {
    if (hasMpiLinkedIn())
      board().mpiObstacle = Obstacle::Static;
    return;
  }
  const unsigned long long loads = countLoads();
  const std::optional<Library> library = findLibrary();
  // One of another ABI may be a front that has yet to load the real one.
  const bool isSettled = library && library->isKnown();
  if (isSettled) {
    board().mpiObstacle = Obstacle::None;
    if (std::string error; !loadLibrary(companionFile("mpi.so").c_str(), error))
      board().mpiObstacle = Obstacle::NoLayer;
  } else if (library) {
    board().mpiObstacle =
        library->family == AbiFamily::LinkedIn ? Obstacle::Static : Obstacle::UnknownAbi;
  }
  filesSeen = loads;
  isLooking = !isSettled;
}

void noteLateLibrary() {
  if (isLooking && board().mpiObstacle == Obstacle::None && countLoads() != filesSeen &&
      findLibrary())
    board().mpiObstacle = Obstacle::LoadedLate;
}

void stopLooking() { isLooking = false; }

} // namespace pragmeter::mpi

[[gnu::nothrow]] void pragmeter_preload_lookup() {
  using namespace pragmeter;
  if (!mpi::isLooking || hot.insideRuntime || !ownsFigures() || mpi::countLoads() == mpi::filesSeen)
    return;
  const OverheadGuard guard;
  try {
    mpi::loadLayer();
  } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): the next look-up tries again.
  }
}
