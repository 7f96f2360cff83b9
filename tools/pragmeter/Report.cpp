#include "profile/InputError.h"
#include "profile/JsonReport.h"
#include "profile/ProfileWriter.h"
#include "profile/RunReport.h"
#include "profile/SuggestedFilter.h"
#include "profile/TableReport.h"
#include "profile/Units.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/PeaksFile.h"
#include "tools/pragmeter/Terminal.h"
#include <filesystem>

namespace pragmeter {
namespace {

PathList findAll(const std::vector<std::string> &paths) {
  PathList files;
  for (const std::string &path : paths) {
    size_t before = files.size();
    findProfiles(path, files);
    if (files.size() == before)
      throw InputError(path + " holds no profile (*" + std::string(profileSuffix) +
                       "); run a measured program with PRAGMETER_OUTPUT set to it");
  }
  return files;
}

/// Newest first.
std::string namesOf(const std::vector<Run> &runs, size_t skip, size_t most) {
  std::string names;
  for (size_t i = skip; i < runs.size(); ++i) {
    if (i - skip == most)
      return names + " and " + showCount(runs.size() - i) + " older";
    names.append(i == skip ? "" : ", ").append(runs[runs.size() - 1 - i].name);
  }
  return names;
}

Breakdown breakdownNamed(std::string_view name) {
  return name == "thread"   ? Breakdown::Thread
         : name == "rank"   ? Breakdown::Rank
         : name == "kernel" ? Breakdown::Kernel
         : name == "device" ? Breakdown::Device
         : name == "site"   ? Breakdown::Site
                            : Breakdown::None;
}

PeaksOffer findPeaks(const std::string &chosen) {
  const PeaksOffer offer{readPeaksFile(chosen.empty() ? defaultPeaksPath() : chosen),
                         !chosen.empty()};
  if (offer.chosen && !offer.peaks)
    throw InputError(chosen +
                     (std::filesystem::exists(chosen) ? " holds no ceilings" : " does not exist") +
                     "; 'pragmeter peaks -o FILE' writes such a file");
  return offer;
}

Report merge(const ReportOptions &options) {
  ProgressLine progress;
  RunIndex index(findAll(options.paths), std::ref(progress));
  if (index.runs.empty())
    throw InputError(summarise(index.unreadable));
  const Run *run = options.run.empty() ? &index.runs.back() : index.find(options.run);
  if (!run)
    throw InputError("there is no run '" + options.run + "'; the runs, newest first, are " +
                     namesOf(index.runs, 0, SIZE_MAX));

  Report report = reportRun(index, *run, breakdownNamed(options.by), std::ref(progress),
                            findPeaks(options.peaks));
  constexpr size_t mostNamed = 5;
  if (options.run != run->name && index.runs.size() > 1)
    report.notes.push_back(
        options.run.empty()
            ? "this is the newest of " + showCount(index.runs.size()) + " runs, " + run->name +
                  "; --run=ID chooses another: " + namesOf(index.runs, 1, mostNamed)
            : "this is the newest run with that id, " + run->name);
  return report;
}

} // namespace

int reportCommand(const ReportOptions &options) {
  Report report = merge(options);
  if (options.suggestsFilter)
    return std::fputs(suggestFilter(report).c_str(), stdout) < 0 ? badInputStatus : 0;
  for (Region &region : report.regions)
    region.isMinor &= !options.showsAll;
  const std::vector<Explanation> explanations =
      options.explain ? explain(report) : std::vector<Explanation>();
  if (options.format == "json")
    writeJsonReport(report, stdout, explanations);
  else
    std::fputs((tableReport(report) + explanationText(report, explanations)).c_str(), stdout);
  return 0;
}

} // namespace pragmeter
