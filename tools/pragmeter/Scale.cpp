#include "report/figures/Mpi.h"
#include "report/runs/RunReport.h"
#include "report/scale/ScalingText.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Colour.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/Keepers.h"
#include "tools/pragmeter/OutputFile.h"
#include "tools/pragmeter/PeaksFile.h"

#include <filesystem>
#include <unistd.h>

namespace pragmeter {
namespace {

struct Format {
  std::string_view name;
  std::string (*write)(const Scaling &);
  bool holdsNotes;
};
constexpr Format formats[] = {{"table", scalingTable, true},
                              {"json", scalingJson, true},
                              {"csv", scalingCsv, false},
                              {"svg", scalingChart, false}};

const Format &formatOf(const ScaleOptions &options) {
  for (const Format &format : formats)
    if (options.format.empty() ? options.output.ends_with("." + std::string(format.name))
                               : options.format == format.name)
      return format;
  return formats[0];
}

/// Each directory is searched alone, as a script may give all its runs one id. The files that are
/// named are searched together, as they may be ranks of one run.
std::vector<Report> readRuns(const std::vector<std::string> &paths) {
  std::vector<std::vector<std::string>> groups(1);
  for (const std::string &path : paths)
    (std::filesystem::is_regular_file(path) ? groups[0] : groups.emplace_back()).push_back(path);
  std::erase(groups, std::vector<std::string>());

  ProgressLine progress;
  const PeaksOffer peaks{readPeaksFile(defaultPeaksPath())};
  std::vector<Report> runs;
  std::set<std::tuple<std::string, uint64_t, size_t>> seen;
  for (const std::vector<std::string> &group : groups) {
    const RunIndex index = findRuns(group, std::ref(progress));
    for (const Run &run : index.runs) {
      // A run that was named twice would pass for a perfect repeat.
      if (!seen.emplace(run.id, run.endedUnixMicros, run.files.size()).second)
        continue;
      runs.push_back(reportRun(index, run, Breakdown::None, std::ref(progress), peaks));
      if (runs.back().mpi)
        runs.back().mpi->partners.clear();
    }
  }
  return runs;
}

} // namespace

std::vector<std::string> scaleFormats() {
  std::vector<std::string> names;
  for (const Format &format : formats)
    names.emplace_back(format.name);
  return names;
}

int scaleCommand(const ScaleOptions &options) {
  awaitKeepers();
  OutputFile output(options.output, options.paths, isScalingExport);
  const Scaling scaling(readRuns(options.paths),
                        options.weak || options.strong ? std::optional(options.weak) : std::nullopt,
                        options.region);
  const Format &format = formatOf(options);
  if (&format == formats)
    fitTablesTo(STDOUT_FILENO);
  const std::string text = format.write(scaling);
  if (&format == formats)
    printForPeople(text);
  else
    std::fputs(text.c_str(), stdout);
  output.finish();
  if (format.holdsNotes)
    return 0;
  for (const std::string &warning : scaling.warnings)
    complain("warning: " + warning);
  for (const std::string &note : scaling.notes)
    complain("note: " + note);
  return 0;
}

} // namespace pragmeter
