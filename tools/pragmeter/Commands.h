// The subcommands, one file each. Main.cpp declares their arguments, and is the only file to pay
// for compiling CLI11. Each returns the exit status, or throws InputError.
#pragma once

#include <string>
#include <vector>

namespace pragmeter {

/// `events` are checked in place of the groups, and must all count.
int doctorCommand(const std::vector<std::string> &events);

/// `metrics` are checked in place of the groups, and the chip must have them all.
int doctorGpuCommand(const std::string &chip, const std::vector<std::string> &metrics);

int flagsCommand();

struct RunOptions {
  std::string output;
  bool gpu = false;
  bool preloads = false;
};
int runCommand(const std::vector<std::string> &command, const RunOptions &options);

/// In the order of Breakdown.
constexpr const char *breakdownNames[] = {"thread", "rank", "kernel", "device", "site"};
std::vector<std::string> reportFormats();
struct ReportOptions {
  std::vector<std::string> paths;
  std::string format = "table";
  std::string by;
  std::string run;
  std::string peaks;
  bool explain = false;
  bool showsMpi = false;
  bool summarises = false;
  bool suggestsFilter = false;
  bool showsAll = false;
  std::vector<std::string> tables;
  std::string output;
  bool flat = false;
  std::string sort;
  size_t top = 0;
  std::string columns;
  std::vector<std::string> metrics;
};
int reportCommand(const ReportOptions &options);

struct DiffOptions {
  std::string before, after;
  std::vector<std::string> gates;
  std::vector<std::string> metrics;
  std::string columns;
  std::string output;
  bool flat = false;
};
int diffCommand(const DiffOptions &options);

std::vector<std::string> scaleFormats();
struct ScaleOptions {
  std::vector<std::string> paths;
  std::string format; ///< If empty, the suffix of `output` decides.
  std::string output;
  std::string region;
  bool weak = false, strong = false;
};
int scaleCommand(const ScaleOptions &options);

struct PeaksOptions {
  std::string output;
  bool again = false;
};
int peaksCommand(const PeaksOptions &options);

struct MigrateOptions {
  std::vector<std::string> files;
  bool inPlace = false;
};
int migrateCommand(const MigrateOptions &options);

struct RewriteOptions {
  std::string file;
  std::string output;
  std::string database;
  std::string preprocessed;
  std::vector<std::string> flags;
  std::string kinds, filter, loopDepth; ///< As for pragmeter-cc --auto.
  bool listsSkipped = false;
  bool checksOnly = false; ///< For `check`.
};
int rewriteCommand(const RewriteOptions &options);

} // namespace pragmeter
