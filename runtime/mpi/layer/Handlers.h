// The handlers that Functions.inc names. Each knows where its functions keep their arguments.
#pragma once

#include "runtime/mpi/layer/Call.h"

namespace pragmeter::mpi {

using Handler = void(Call &);

// Phases.cpp
Handler timeOnly, initialise, finalise, beginSession;
/// After the first call that succeeds, if MPI_Init was not seen. Hold the lock.
void beginLate(Call &call);

// PointToPoint.cpp
Handler send, receive, exchange, exchangeInPlace, sendInParts, receiveInParts, match,
    receiveMatched;
/// Before MPI_Finalize.
void forgetMatches();

// Requests.cpp
Handler startOne, startAll, completeOne, completeAll, completeAny, completeSome, cancel,
    freeRequest;

// Collectives.cpp
/// How the arguments describe a buffer with a part for each rank.
enum class Counts {
  One,         ///< A count and a type.
  Each,        ///< Counts, displacements and a type.
  EachWithType ///< Counts, displacements and types.
};
Handler barrier, broadcast, reduce, reduceToAll, scanExclusively;
void reduceAndScatter(Call &call, Counts counts);
void gather(Call &call, Counts counts);
void scatter(Call &call, Counts counts);
void gatherToAll(Call &call, Counts counts);
void allToAll(Call &call, Counts counts);
void gatherNearby(Call &call, Counts counts);
void swapNearby(Call &call, Counts counts);

template <void (*handler)(Call &, Counts), Counts counts> void with(Call &call) {
  handler(call, counts);
}

// WindowsAndFiles.cpp
Handler put, get, getAndAccumulate, fetchAndOperate, compareAndSwap, accessFile, accessFileAt;

} // namespace pragmeter::mpi
