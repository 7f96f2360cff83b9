// The root of all that a profile is made from. It is the first thing in a process's shared memory.
#pragma once

#include "runtime/memory/Bulletin.h"
#include "runtime/process/Incidents.h"
#include "runtime/system/Accounts.h"
#include "runtime/system/Clock.h"
#include "runtime/system/Relaxed.h"

#include <sys/types.h>

namespace pragmeter {

struct FindingRecord;
struct SharedSite;
struct ThreadState;
struct TraceBuffer;
namespace mpi {
struct Figures;
enum class Obstacle : uint8_t;
} // namespace mpi

/// What starts afresh in a forked child.
struct Life {
  pid_t pid = 0;
  bool forked = false;
  uint64_t startedUnixMicros = 0;
  uint64_t startedNanoseconds = 0;
  std::optional<IoBytes> traffic = std::nullopt; ///< By then, with that of programs before an exec.
  char tag[9] = {}; ///< Keeps apart processes with one pid, in containers or after exec.
};

/// One bit for each event that has proved wrong in that way.
struct CounterFaults {
  std::atomic<uint64_t> stalled = 0, unreadable = 0, wentDown = 0, fractional = 0,
                        neverRegistered = 0;

  /// The events whose figures are all in doubt.
  uint64_t spoiled() const { return wentDown | fractional | neverRegistered; }
};

enum class Request : uint32_t {
  None,
  Save,
  Report,
  Taken, ///< The keeper is at it.
  Done,
  Failed,
  Refused ///< The process must do it itself.
};

/// How a preloaded program is about to leave without running destructors.
enum class Departure : uint8_t {
  Unannounced,
  Finished, ///< By _exit, or by exec after work of its own.
  Launched  ///< By exec, as a launcher does. It has no profile.
};

struct Board {
  Life life;
  std::atomic<bool> isReady = false; ///< The keeper may start to watch the process.
  std::atomic<bool> enteredRegion = false;
  std::atomic<bool> hasCollectors = false; ///< The program is linked with libpapi_wrap.
  std::atomic<bool> hasExited = false;
  std::atomic<Departure> departure = Departure::Unannounced;
  std::atomic<bool> countedBeforeLto = false;

  std::atomic<ThreadState *> latestThread = nullptr;
  std::atomic<uint32_t> threadsSeen = 0, threadsListed = 0, threadsFinished = 0;
  uint64_t peakAtFirstRegion = 0, ticksAtFirstRegion = 0;
  /// Held to free the trees of finished threads, and by the keeper to read trees. Nobody waits for
  /// it, as its holder may have died.
  std::atomic<bool> treesLocked = false;
  std::atomic<SharedSite *> firstSite = nullptr;
  std::atomic<FindingRecord *> latestFinding = nullptr;
  std::atomic<TraceBuffer *> latestTrace = nullptr;
  std::atomic<mpi::Figures *> mpiFigures = nullptr;
  std::atomic<mpi::Obstacle> mpiObstacle = {};

  std::atomic<bool> samples = false; ///< Some node leaves calls untimed.
  /// Not 0 if the keeper looks out for untimed calls that take longer than this.
  Relaxed<uint64_t> longCallTicks;

  std::atomic<uint64_t> incidents[size_t(Incident::Count)] = {};
  CounterFaults counterFaults;

  /// Each holds the struct of that name in Postings.h.
  Bulletin counterFacts, remarks, pool, deviceFigures;

  std::atomic<Request> request = Request::None;
  /// The thread that last brought the board up to date.
  const ThreadState *asker = nullptr;
  Instant askedAt; ///< The keeper may be slow to come.
};

/// Until openBoard(), one that nobody else sees.
Board &board();

} // namespace pragmeter
