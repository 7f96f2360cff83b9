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
constinit std::atomic<bool> hasLayer = false;
constinit std::atomic<unsigned long long> filesSeen = 0;

unsigned long long countLoads() {
  unsigned long long loads = 0;
  elf::anyLoadedFile([&](const dl_phdr_info &file) { return (loads = file.dlpi_adds), true; });
  return loads;
}

/// Once MPI has been called through the layer, it is there to stay.
bool hasNewFiles() { return isLooking && !board().mpiFigures && countLoads() != filesSeen; }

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
  const bool isKnown = library && library->isKnown();
  if (hasLayer) {
    // We do not keep the first copy loaded: the program may want another MPI in its place.
    if (library && !library->isRedirected() && board().mpiObstacle == Obstacle::None)
      board().mpiObstacle = Obstacle::LoadedAgain;
  } else if (isKnown) {
    hasLayer = true;
    board().mpiObstacle = Obstacle::None;
    if (std::string error; !loadLibrary(companionFile("mpi.so").c_str(), error))
      board().mpiObstacle = Obstacle::NoLayer;
  } else if (library) {
    board().mpiObstacle =
        library->family == AbiFamily::LinkedIn ? Obstacle::Static : Obstacle::UnknownAbi;
  }
  filesSeen = loads;
  isLooking = true;
}

void noteLateLibrary() {
  if (!hasNewFiles() || board().mpiObstacle != Obstacle::None)
    return;
  if (const std::optional<Library> library = findLibrary(); library && !library->isRedirected())
    board().mpiObstacle = hasLayer ? Obstacle::LoadedAgain : Obstacle::LoadedLate;
}

void stopLooking() { isLooking = false; }

} // namespace pragmeter::mpi

[[gnu::nothrow]] void pragmeter_preload_lookup() {
  using namespace pragmeter;
  if (!mpi::isLooking || hot.insideRuntime || !ownsFigures() || !mpi::hasNewFiles())
    return;
  const OverheadGuard guard;
  try {
    mpi::loadLayer();
  } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): the next look-up tries again.
  }
}
