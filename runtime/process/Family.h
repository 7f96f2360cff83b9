// A process's link to its keeper, which saves and reports for it; see FamilyFile.h.
#pragma once

#include "runtime/process/Board.h"
#include "runtime/system/BuildId.h"
#include "runtime/system/Clock.h"
#include "runtime/system/Files.h"
#include "runtime/system/Mutex.h"

#include <optional>

namespace pragmeter {

struct Configuration;

enum class KeeperState : uint32_t { Absent, Starting, Running };

/// At the start of the shared file.
struct Family {
  // A keeper of any release can read these two.
  BuildId build = buildId;
  std::atomic<KeeperState> state = KeeperState::Absent;

  /// Robust, and held by the running keeper, so that the kernel marks it if that dies.
  pthread_mutex_t keeperLives = {};
  std::atomic<pid_t> keeper = 0;
  int descriptor = 0; ///< The keeper's.
  FileIdentity file;
  std::atomic<uint32_t> doorbell = 0;

  std::atomic<uint64_t> stripesTaken = 0;
  /// The first process has the first half of the file, and children share the second.
  uint64_t stripeCount = 0, halfBytes = 0, childBytes = 0;
  /// Children that could not join, and have not reported for themselves either.
  std::atomic<uint64_t> unfollowed = 0;
  /// A container ends with its first process, which is the program or only waits for it.
  bool endsWithContainer = false;

  Instant clock;
  StandardStreams streams;
  Bulletin configuration; ///< In the first process's memory.

  uint64_t offsetOf(uint64_t stripe) const;
  uint64_t bytesOf(uint64_t stripe) const { return offsetOf(stripe + 1) - offsetOf(stripe); }
  void ring();
};

/// Held while a process sets up its board.
extern Mutex familyMutex;

/// At start-up. If no keeper can be had, the process reports for itself.
void foundFamily(const Configuration &configuration);
/// Before the first figure. A forked child that never measures costs the keeper nothing. False if
/// memory has run out.
bool openBoard();
/// In a forked child.
void leaveBoard();

bool hasKeeper();
/// Whether the keeper may hold figures of other processes.
bool hasRelatives();
/// The process has reached its exit, and will see to its report.
void noteExit();
/// Makes the keeper look at the boards. Safe in a signal handler.
void ringKeeper();
/// Waits until the keeper has done it. Refused if there is none.
Request askKeeper(Request request);

} // namespace pragmeter
