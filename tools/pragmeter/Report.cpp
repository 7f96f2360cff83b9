#include "report/explain/ExitReport.h"
#include "report/explain/SuggestedFilter.h"
#include "report/explain/Summary.h"
#include "report/formats/html/HtmlReport.h"
#include "report/formats/json/ChromeTrace.h"
#include "report/formats/json/JsonReport.h"
#include "report/query/Exports.h"
#include "report/query/Flatten.h"
#include "report/runs/RunReport.h"
#include "report/text/MpiTables.h"
#include "support/InputError.h"
#include "support/Units.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Colour.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/Keepers.h"
#include "tools/pragmeter/OutputFile.h"
#include "tools/pragmeter/PeaksFile.h"
#include "tools/pragmeter/SummarySetting.h"

#include <filesystem>
#include <unistd.h>

namespace pragmeter {
namespace {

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

std::vector<Hotspot> explanationsOf(const Report &report, const ReportOptions &options) {
  return options.explain ? explain(report) : hotspotsOf(report);
}

void printTables(const Report &report, const ReportOptions &options) {
  const std::string text =
      options.showsMpi ? mpiReport(report)
      : options.summarises
          ? summaryText(report, explain(report))
          : fullReport(report, {options.tables, !options.showsAll}, {summarySetting()});
  printForPeople(text + explanationText(report, explanationsOf(report, options)));
}

void printJson(const Report &report, const ReportOptions &options) {
  writeJsonReport(report, stdout, explanationsOf(report, options));
}

void printHtml(const Report &report, const ReportOptions &options) {
  std::fputs(htmlReport(report, options.paths).c_str(), stdout);
}

/// It prints the whole report, or a listing of chosen lines and columns. The timeline is neither.
struct Format {
  std::string_view name;
  void (*printWhole)(const Report &, const ReportOptions &) = nullptr;
  std::string (*listing)(const Listing &) = nullptr;
  ListingStyle style = ListingStyle::Table;
  bool hasHeading = true;
};
constexpr Format formats[] = {{"table", printTables, listingTable},
                              {"json", printJson},
                              {"csv", nullptr, listingCsv, ListingStyle::Csv},
                              {"folded", nullptr, listingFolded, ListingStyle::Folded, false},
                              {"stable", nullptr, listingStable, ListingStyle::Stable, false},
                              {"html", printHtml},
                              {"trace"}};

PeaksOffer findPeaks(const std::string &chosen) {
  const PeaksOffer offer{readPeaksFile(chosen.empty() ? defaultPeaksPath() : chosen),
                         !chosen.empty()};
  if (offer.chosen && !offer.peaks)
    throw InputError(chosen +
                     (std::filesystem::exists(chosen) ? " holds no ceilings" : " does not exist") +
                     "; 'pragmeter peaks -o FILE' writes such a file");
  return offer;
}

const Run *chosenRun(const RunIndex &index, const ReportOptions &options) {
  const Run *run = options.run.empty() ? &index.runs.back() : index.find(options.run);
  if (!run)
    throw InputError("there is no run '" + options.run + "'; the runs, newest first, are " +
                     namesOf(index.runs, 0, SIZE_MAX));
  return run;
}

void printTimeline(const ReportOptions &options) {
  ProgressLine progress;
  const RunIndex index = findRuns(options.paths, std::ref(progress));
  const Run &run = *chosenRun(index, options);
  if (options.run.empty() && index.runs.size() > 1)
    complain("note: this is the newest of " + showCount(index.runs.size()) + " runs, " + run.name);
  for (const std::string &note : writeChromeTrace(index, run, stdout))
    complain("note: " + note);
}

Report merge(const ReportOptions &options) {
  ProgressLine progress;
  const RunIndex index = findRuns(options.paths, std::ref(progress));
  const Run *run = chosenRun(index, options);
  const auto named = std::ranges::find(breakdownNames, options.by) - std::begin(breakdownNames);
  const Breakdown by =
      options.flat ? Breakdown::Thread : Breakdown(options.by.empty() ? 0 : named + 1);
  Report report = reportRun(index, *run, by, std::ref(progress), findPeaks(options.peaks));
  constexpr size_t mostNamed = 5;
  if (options.run != run->name && index.runs.size() > 1)
    report.notes.push_back(
        options.run.empty()
            ? "this is the newest of " + showCount(index.runs.size()) + " runs, " + run->name +
                  "; --run=ID chooses another: " + namesOf(index.runs, 1, mostNamed)
            : "this is the newest run with that id, " + run->name);
  return report;
}

/// Throws InputError for options that do not go together.
bool isListing(const Format &format, const ReportOptions &options) {
  const char *choice = options.flat               ? "--flat"
                       : !options.sort.empty()    ? "--sort"
                       : options.top              ? "--top"
                       : !options.columns.empty() ? "--columns"
                       : !options.metrics.empty() ? "--metric"
                                                  : nullptr;
  const std::string given = "--format=" + options.format;
  const auto refuse = [&](bool isGiven, const std::string &option, const std::string &other) {
    if (isGiven)
      throw InputError(option + " does not go with " + other + "; leave one out");
  };
  if (choice || format.name != "table") {
    const std::string other = choice ? choice : given;
    refuse(!options.tables.empty(), "--tables", other);
    refuse(options.summarises, "--summary", other);
    refuse(options.showsMpi, "--mpi", other);
  }
  if (choice && !format.listing)
    throw InputError(given + " has the whole report, so it takes no " + choice +
                     "; use --format=csv");
  if (!format.listing || (format.printWhole && !choice))
    return false;
  const std::string other = format.printWhole ? choice : given;
  refuse(!options.by.empty(), "--by", other);
  refuse(options.suggestsFilter, "--suggest-filter", other);
  refuse(options.explain && format.style != ListingStyle::Table, "--explain", other);
  refuse(options.flat && format.style == ListingStyle::Folded, "--flat", other);
  return true;
}

void printListing(Report &report, const ReportOptions &options, const Format &format) {
  // Verdicts need the call paths, so they come before flattening.
  const std::string verdicts = explanationText(report, explanationsOf(report, options));
  if (options.flat)
    flatten(report);
  // How much of a region its clauses cover is a matter of time, which would not be stable.
  if (format.style == ListingStyle::Stable)
    for (Region &region : report.regions)
      region.totals.flopsCoverage.isDenied = region.totals.bytesCoverage.isDenied = true;
  const Listing listing(report, {options.metrics, options.columns, options.sort, options.top},
                        format.style);
  if (format.style == ListingStyle::Table)
    return printForPeople(format.listing(listing) + verdicts);
  std::fputs(format.listing(listing).c_str(), stdout);
  for (const std::string &note : listing.notes)
    complain("note: " + note);
}

/// To stdout, which is also where -o takes every format from.
void print(const Format &format, const ReportOptions &options) {
  const bool lists = isListing(format, options);
  if (!lists && !format.printWhole)
    return printTimeline(options);
  Report report = merge(options);
  if (options.suggestsFilter) {
    std::fputs(suggestFilter(report).c_str(), stdout);
    return;
  }
  for (Region &region : report.regions)
    region.isMinor &= !options.showsAll;
  lists ? printListing(report, options, format) : format.printWhole(report, options);
}

} // namespace

std::vector<std::string> reportFormats() {
  std::vector<std::string> names;
  for (const Format &format : formats)
    names.emplace_back(format.name);
  return names;
}

int reportCommand(const ReportOptions &options) {
  awaitKeepers();
  std::vector<std::string> inputs = options.paths;
  inputs.push_back(options.peaks);
  const Format &format = *std::ranges::find(formats, options.format, &Format::name);
  OutputFile output(options.output, inputs, format.hasHeading ? isExport : mayBeExport);
  fitTablesTo(STDOUT_FILENO);
  print(format, options);
  output.finish();
  return 0;
}

} // namespace pragmeter
