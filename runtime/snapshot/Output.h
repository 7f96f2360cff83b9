// A process's profile file and its report. The keeper writes them, or else the process itself.
#pragma once

#include "profile/Profile.h"
#include "runtime/process/Board.h"

namespace pragmeter {

/// False for a process that has entered no region, unless it is a rank: a job would look as if it
/// had lost that. A program with papi-wrap's collectors and no regions reports only when it asks.
bool hasProfile(const Board &board);
bool printsReports();

class ProfileFile {
public:
  explicit ProfileFile(const Life &life);

  /// Replaces the file in `directory`. The first failure prints a message.
  bool save(const std::string &directory, std::string_view text);

  std::string name;

private:
  bool hasFailed = false;
};

/// For a process that has reached its exit: saves and prints as the settings say.
void finish(const Profile &profile, ProfileFile &file);
/// Where the settings say. A forked child's file has its pid appended.
void print(const std::string &report, const Process &process);
std::string quotedForShell(const std::string &text);

} // namespace pragmeter
