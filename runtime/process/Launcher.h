// Which run this process belongs to, as the launcher's variables tell. No MPI call is made.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace pragmeter {

struct Job {
  std::string run;
  std::optional<uint32_t> rank;
  std::optional<uint32_t> size;
  /// Started by a measured rank, whose variables it merely inherited.
  bool childOfRank = false;
  std::string launcher; ///< As Usage has it.
  bool isBatch = false;
  uint32_t cpusOnHost = 0; ///< That the batch system has granted; 0 if it does not say.
  /// What the user should know about how the run was identified; often empty.
  std::string note;

  bool hasSeveralRanks() const { return rank && size != 1U; }
};

/// `runId` is the user's name for the run, or empty.
Job findJob(const std::string &runId);

/// Eight hexadecimal digits that differ from call to call and from process to process.
std::string randomTag();
std::string hostName();

} // namespace pragmeter
