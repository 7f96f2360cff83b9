#include "report/explain/SuggestedFilter.h"
#include "report/formats/html/HtmlReport.h"
#include "report/formats/json/ChromeTrace.h"
#include "report/formats/json/JsonReport.h"
#include "report/query/Exports.h"
#include "report/query/Flatten.h"
#include "report/runs/RunReport.h"
#include "report/text/TableReport.h"
#include "support/InputError.h"
#include "support/Units.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Colour.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/OutputFile.h"
#include "tools/pragmeter/PeaksFile.h"
#include "tools/pragmeter/Profiles.h"

#include <filesystem>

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

const Run *chosenRun(const RunIndex &index, const ReportOptions &options) {
  if (index.runs.empty())
    throw InputError(summarise(index.unreadable));
  const Run *run = options.run.empty() ? &index.runs.back() : index.find(options.run);
  if (!run)
    throw InputError("there is no run '" + options.run + "'; the runs, newest first, are " +
                     namesOf(index.runs, 0, SIZE_MAX));
  return run;
}

void printTimeline(const ReportOptions &options) {
  ProgressLine progress;
  const RunIndex index(findAll(options.paths), std::ref(progress));
  const Run &run = *chosenRun(index, options);
  if (options.run.empty() && index.runs.size() > 1)
    complain("note: this is the newest of " + showCount(index.runs.size()) + " runs, " + run.name);
  for (const std::string &note : writeChromeTrace(index, run, stdout))
    complain("note: " + note);
}

Report merge(const ReportOptions &options) {
  ProgressLine progress;
  const RunIndex index(findAll(options.paths), std::ref(progress));
  const Run *run = chosenRun(index, options);
  const Breakdown by = options.flat ? Breakdown::Thread : breakdownNamed(options.by);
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

/// Empty if the report is printed whole.
std::optional<ListingStyle> listingStyleOf(const ReportOptions &options) {
  const char *choice = options.flat               ? "--flat"
                       : !options.sort.empty()    ? "--sort"
                       : options.top              ? "--top"
                       : !options.columns.empty() ? "--columns"
                       : !options.metrics.empty() ? "--metric"
                                                  : nullptr;
  const std::string format = "--format=" + options.format;
  std::optional<ListingStyle> style;
  if (options.format == "csv")
    style = ListingStyle::Csv;
  else if (options.format == "folded")
    style = ListingStyle::Folded;
  else if (options.format == "stable")
    style = ListingStyle::Stable;
  else if (choice && options.format == "table")
    style = ListingStyle::Table;
  else if (choice)
    throw InputError(format + " has the whole report, so it takes no " + choice +
                     "; use --format=csv");
  const auto refuse = [&](bool given, const std::string &option) {
    if (given)
      throw InputError(option + " does not go with " +
                       (style == ListingStyle::Table ? choice : format) + "; leave one out");
  };
  if (style) {
    refuse(!options.by.empty(), "--by");
    refuse(options.suggestsFilter, "--suggest-filter");
    refuse(options.explain && style != ListingStyle::Table, "--explain");
    refuse(options.flat && style == ListingStyle::Folded, "--flat");
  }
  return style;
}

void printListing(Report &report, const ReportOptions &options, ListingStyle style) {
  // Verdicts are of call paths, so they come before flattening.
  const std::string verdicts = options.explain ? explanationText(report, explain(report)) : "";
  if (options.flat)
    flatten(report);
  const Listing listing(report, {options.metrics, options.columns, options.sort, options.top},
                        style);
  if (style == ListingStyle::Table)
    return printForPeople(listingTable(listing) + verdicts);
  const std::string text = style == ListingStyle::Csv      ? listingCsv(listing)
                           : style == ListingStyle::Folded ? listingFolded(listing)
                                                           : listingStable(listing);
  std::fputs(text.c_str(), stdout);
  for (const auto *notes : {&listing.report.notes, &listing.notes})
    for (const std::string &note : *notes)
      complain("note: " + note);
}

/// To stdout, which is also where -o takes every format from.
void print(const ReportOptions &options) {
  const std::optional<ListingStyle> style = listingStyleOf(options);
  if (options.format == "trace")
    return printTimeline(options);
  Report report = merge(options);
  if (options.suggestsFilter) {
    std::fputs(suggestFilter(report).c_str(), stdout);
    return;
  }
  for (Region &region : report.regions)
    region.isMinor &= !options.showsAll;
  if (style)
    return printListing(report, options, *style);
  const std::vector<Explanation> explanations =
      options.explain ? explain(report) : std::vector<Explanation>();
  if (options.format == "json")
    writeJsonReport(report, stdout, explanations);
  else if (options.format == "html")
    std::fputs(htmlReport(report, options.paths).c_str(), stdout);
  else
    printForPeople(tableReport(report) + explanationText(report, explanations));
}

} // namespace

int reportCommand(const ReportOptions &options) {
  std::vector<std::string> inputs = options.paths;
  inputs.push_back(options.peaks);
  OutputFile output(options.output, inputs);
  print(options);
  output.finish();
  return 0;
}

} // namespace pragmeter
