#include "report/runs/RunReport.h"

#include "profile/ProfileWriter.h"
#include "profile/read/ProfileReader.h"
#include "report/merge/Merger.h"
#include "support/Units.h"

#include <glob.h>
#include <span>
#include <unistd.h>

namespace pragmeter {

std::vector<std::string> summarise(std::vector<std::string> problems) {
  constexpr size_t mostNamed = 20;
  if (problems.size() > mostNamed + 1) {
    problems[mostNamed] = showCount(problems.size() - mostNamed) + " more files cannot be read";
    problems.resize(mostNamed + 1);
  }
  return problems;
}

RunIndex findRuns(const std::vector<std::string> &paths, const Progress &progress) {
  PathList files;
  for (const std::string &path : paths) {
    const size_t before = files.size();
    // A shell leaves a pattern as it is if a killed program's directory was not there yet.
    if (glob_t found{};
        access(path.c_str(), F_OK) != 0 && glob(path.c_str(), 0, nullptr, &found) == 0) {
      for (const char *match : std::span(found.gl_pathv, found.gl_pathc))
        findProfiles(match, files);
      globfree(&found);
    } else {
      findProfiles(path, files);
    }
    if (files.size() == before)
      throw InputError(path + " holds no profile (*" + std::string(profileSuffix) +
                       "); run a measured program with PRAGMETER_OUTPUT set to it");
  }
  RunIndex index(std::move(files), progress);
  if (index.runs.empty())
    throw InputError(summarise(index.unreadable));
  return index;
}

Report reportRun(const RunIndex &index, const Run &run, Breakdown breakdown,
                 const Progress &progress, const PeaksOffer &offer) {
  ProfileReader reader;
  Merger merger(breakdown);
  std::vector<std::string> problems;
  for (size_t i = 0; i < run.files.size(); ++i) {
    progress("Merging profiles", i, run.files.size());
    try {
      merger.add(reader.read(index.files[run.files[i]]));
    } catch (const InputError &error) {
      problems.emplace_back(error.what());
    }
  }
  bool nothingRead = problems.size() == run.files.size();
  problems.insert(problems.end(), index.unreadable.begin(), index.unreadable.end());
  if (nothingRead)
    throw InputError(summarise(std::move(problems)));

  std::vector<std::string> gaps;
  if (RankSet missing = merger.missingRanks(); !missing.empty())
    gaps.push_back(missing.describe() + (missing.count() == 1 ? " is" : " are") + " missing");
  for (const std::string &problem : summarise(std::move(problems)))
    gaps.push_back("left out: " + problem);
  if (!index.unreadable.empty() && merger.missingRanks().empty())
    gaps.push_back("these figures are of run '" + run.name +
                   "'; what cannot be read may be of a newer run");

  if (offer.peaks)
    merger.offerPeaks(*offer.peaks, offer.chosen);
  Report report = std::move(merger).finish();
  report.run = run.name;
  report.complete &= gaps.empty();
  report.notes.insert(report.notes.begin(), gaps.begin(), gaps.end());
  return report;
}

} // namespace pragmeter
