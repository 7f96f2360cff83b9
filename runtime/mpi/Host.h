// What mpi.so calls in the runtime. The two are built and installed together.
#pragma once

#include "runtime/process/MpiFigures.h"

#include <pragmeter/abi.h>

namespace pragmeter {
struct Node;
}

namespace pragmeter::mpi {

/// The runtime's part of one call. Times are ticks.
struct Timing {
  // From enter().
  Figures *figures;
  uint64_t start;
  uint64_t gap; ///< Since the thread's previous call.
  uint32_t thread;
  // From leave().
  uint64_t end;
  PathRecord *path; ///< Null if the call is in no row, as in a warm-up.

  Node *node;
  pragmeter_token token;
};

struct Host {
  /// Opens the call's row. False, and then leave() is not owed, inside another call of MPI and
  /// where nothing is measured. `frame` is as for pragmeter_start().
  bool (*enter)(Timing &timing, pragmeter_site &function, void *frame);
  void (*leave)(Timing &timing, const pragmeter_site &function, MpiKind kind);
  /// Zeroed, shared and never freed. Null when memory has run out.
  void *(*allocate)(size_t bytes);
  void (*report)(Obstacle obstacle);
  uint64_t mostTraced; ///< 0 without a timeline.
};

/// In a forked child.
void forgetCalls();

} // namespace pragmeter::mpi

extern "C" PRAGMETER_API void pragmeter_mpi_host(pragmeter::mpi::Host *host);
