// The start and the end of MPI.
#include "runtime/mpi/layer/Handlers.h"
#include "runtime/mpi/layer/Operation.h"

namespace pragmeter::mpi {
namespace {

constexpr int threadMultiple = 3;

void begin(Call &call) {
  Figures &figures = *call.figures;
  int rank = 0, size = 0, level = threadMultiple;
  abi.commRank(abi.world, &rank);
  abi.commSize(abi.world, &size);
  abi.queryThread(&level);
  figures.rank = rank;
  figures.size = size;
  figures.mainThread = call.thread;
  figures.began = call.end;
  layer.isBetweenEnds = true;
  layer.isSerial = level < threadMultiple && !layer.hasSessions;
}

} // namespace

void timeOnly(Call &call) { call.run(); }

void initialise(Call &call) {
  if (call.run())
    begin(call);
}

void beginLate(Call &call) {
  if (int isInitialised = 0; abi.initialized(&isInitialised) == 0 && isInitialised) {
    layer.host.report(Obstacle::InitialisedBefore);
    begin(call);
  }
}

void beginSession(Call &call) {
  if (!call.run())
    return;
  layer.hasSessions = true;
  layer.isSerial = false;
}

void finalise(Call &call) {
  if (call.lock.acquire() && layer.isBetweenEnds) {
    forgetRequests();
    forgetMatches();
    Communicator::forgetAll();
  }
  if (layer.isBetweenEnds)
    call.figures->ended = call.start;
  layer.isBetweenEnds = false;
  call.lock.release();
  call.run();
}

} // namespace pragmeter::mpi
