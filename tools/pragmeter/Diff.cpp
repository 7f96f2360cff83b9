#include "report/diff/DiffText.h"
#include "report/query/Exports.h"
#include "report/query/Flatten.h"
#include "report/runs/RunReport.h"
#include "support/InputError.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Colour.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/Keepers.h"
#include "tools/pragmeter/OutputFile.h"

#include <unistd.h>

namespace pragmeter {
namespace {

std::vector<Report> readRuns(const std::string &path, bool flat) {
  ProgressLine progress;
  const RunIndex index = findRuns({path}, std::ref(progress));
  std::vector<Report> runs;
  for (const Run &run : index.runs) {
    runs.push_back(
        reportRun(index, run, flat ? Breakdown::Thread : Breakdown::None, std::ref(progress)));
    if (flat)
      flatten(runs.back());
  }
  return runs;
}

} // namespace

int diffCommand(const DiffOptions &options) {
  awaitKeepers();
  const std::vector<Gate> gates(options.gates.begin(), options.gates.end());
  OutputFile output(options.output, {options.before, options.after}, isExport);
  fitTablesTo(STDOUT_FILENO);
  std::vector<Report> oldRuns = readRuns(options.before, options.flat);
  const Comparison comparison(std::move(oldRuns), readRuns(options.after, options.flat),
                              options.metrics);

  std::string text = diffText(comparison, options.columns) + (gates.empty() ? "" : "\n");
  std::vector<std::string> errors;
  std::string failures;
  for (const Gate &gate : gates) {
    const Verdict verdict = judge(comparison, gate);
    text += verdictText(verdict);
    if (!verdict.failures.empty())
      failures += verdictText(verdict);
    for (const std::string &error : verdict.errors)
      errors.push_back("--fail-if '" + verdict.gate + "': " + error);
  }
  printForPeople(text);
  output.finish();
  std::fflush(stdout); // In a log of both streams, the errors come last.
  if (!options.output.empty() && options.output != "-") // A log must say why its job failed.
    std::fputs(failures.c_str(), stderr);
  if (!errors.empty())
    throw InputError(std::move(errors));
  return failures.empty() ? 0 : 1;
}

} // namespace pragmeter
