// What becomes of each process's profile. With no output directory, a run that ends normally leaves
// no file, and any other leaves those of all its processes. The first process decides which it is.
#pragma once

#include "report/merge/Merger.h"
#include "runtime/snapshot/Output.h"

#include <set>

namespace pragmeter {

class Outcome {
public:
  /// Where a profile goes while its process runs; empty if nowhere.
  const std::string &directoryForProgress() const;
  bool saveProgress(const Profile &profile, ProfileFile &file);
  /// The keeper may be killed with the job.
  void expectKill() { expectsKill = true; }

  /// For a process that has reached its exit, once it is reported.
  void addExited(const Profile &profile, const ProfileFile &file);
  /// For one that has not.
  void addCutShort(const Profile &profile, ProfileFile &file);
  /// Call when the first process has ended, before its own profile is added.
  void decide(bool endedNormally);
  /// Prints the reports of the processes that were cut short.
  void printReports();

private:
  struct Waiting {
    ProfileFile file;
    std::string text;
  };
  void keep(const Profile &profile, ProfileFile file, bool mustStay);

  bool expectsKill = false;
  std::optional<bool> endedNormally;
  uint64_t decidedAt = 0;
  std::set<std::string> provisional; ///< Files to remove if the run ends normally after all.
  std::vector<Waiting> waiting;      ///< For the decision.
  uint64_t waitingBytes = 0, leftOut = 0;
  bool hasSaved = false;

  std::optional<Profile> first;
  std::optional<Merger> children;
  Process firstChild;
  uint64_t childCount = 0;
};

} // namespace pragmeter
