#include "report/query/Exports.h"

#include "report/figures/Sampled.h"
#include "report/query/Names.h"
#include "report/text/RegionTable.h"
#include "report/text/TableReport.h"
#include "support/InputError.h"
#include "support/commands/Strings.h"

#include <cmath>

namespace pragmeter {
namespace {

std::string csvCell(std::string_view raw) {
  std::string text = printable(raw);
  // A spreadsheet runs a cell that starts so, in quotes too. One that splits lines at semicolons
  // starts a cell after each.
  for (size_t start = 0; start < text.size();) {
    const size_t first = text.find_first_not_of(" \"", start);
    if (first != text.npos && std::string_view("=+-@").find(text[first]) != text.npos)
      text.insert(start, "'");
    start = std::min(text.find(';', start), text.size()) + 1;
  }
  const bool needsQuotes = text.find_first_of(",;\"") != text.npos;
  return needsQuotes ? '"' + support::replaced(text, '"', "\"\"") + '"' : text;
}

std::string frameOf(const std::string &name) {
  std::string frame = printable(name);
  std::ranges::replace(frame, ';', ',');
  // flamegraph.pl would take a last word of digits for a second weight.
  const size_t last = frame.find_last_not_of("0123456789.");
  if (last != frame.npos && frame[last] == ' ')
    frame[last] = '_';
  return frame;
}

/// Those that are whole. There must be one.
bool allLines(std::string_view text, bool (*fits)(std::string_view line)) {
  const size_t end = text.rfind('\n');
  return end != text.npos && std::ranges::all_of(support::split(text.substr(0, end), '\n'), fits);
}

bool looksStable(std::string_view start) {
  return allLines(start, [](std::string_view line) {
    const size_t colon = line.rfind(": "), equals = line.rfind('=');
    return line == "(incomplete)" ||
           (colon < equals && equals + 1 < line.size() && equals != line.npos &&
            line.find_first_not_of("0123456789.e+-", equals + 1) == line.npos);
  });
}

bool looksFolded(std::string_view start) {
  return allLines(start, [](std::string_view line) {
    const size_t blank = line.find_last_not_of("0123456789");
    if (blank == line.npos || line[blank] != ' ' || blank + 1 == line.size())
      return false;
    // Columns of numbers are data: see frameOf().
    const size_t last = line.substr(0, blank).find_last_not_of("0123456789.e+-");
    return last != line.npos && !support::isBlank(line[last]);
  });
}

} // namespace

std::string listingTable(const Listing &listing) {
  const Report &report = listing.report;
  TableOf<const Region *> table("Region");
  const Tree tree(report);
  table.mayTighten = !tree.isSmall;
  bool estimated = false;
  for (const size_t line : listing.lines) {
    const Region &region = report.regions[line];
    const Region *outer = region.parent == noParent ? nullptr : &report.regions[region.parent];
    const Tree::Place place = tree.isSmall ? Tree::Place::InName : Tree::Place::InColumn;
    table.addLine({tree.nameOf(region, outer, place), region.depth, isDistorted(region)}, &region);
  }
  for (const Figure *figure : listing.columns)
    table.add(printable(figure->name), [&](const Region *region) {
      const Value value = figure->of(*region);
      estimated |= value.isEstimate;
      return showValue(value, figure->quantity);
    });
  table.add("Source", [&](const Region *r) { return sourceOf(report.sites[r->site]); }, true);
  std::string notes = maximumLegend(report);
  if (std::ranges::any_of(table.labels, &Label::marked))
    notes += distortedLegend;
  if (estimated)
    notes += "~ Estimated from a random sample of the calls. Counts are exact.\n";
  notes += noteLines(listing.notes);
  constexpr size_t labelRoom = 28;
  return headline(report) + table.render(labelRoom) + (notes.empty() ? "" : "\n") + notes;
}

std::string listingCsv(const Listing &listing) {
  const Report &report = listing.report;
  const std::vector<std::string> paths = joinPaths(report, fullNames(report));
  std::string text = "path,name,depth,file,line";
  for (const Figure *figure : listing.columns) {
    for (const char *fixed : {"path", "name", "depth", "file", "line", "estimates", "lower_bounds"})
      if (figure->name == fixed)
        throw InputError("the CSV has a column '" + figure->name +
                         "' already; give the --metric another name");
    text += ',' + csvCell(figure->name);
  }
  text += ",estimates,lower_bounds\n";
  for (const size_t line : listing.lines) {
    const Region &region = report.regions[line];
    const Site &site = report.sites[region.site];
    text += csvCell(paths[line]) + ',' + csvCell(site.name) + ',' + std::to_string(region.depth) +
            ',' + csvCell(site.file) + ',' + (site.line ? std::to_string(site.line) : "");
    std::string estimates, bounds;
    for (const Figure *figure : listing.columns) {
      const Value value = figure->of(region);
      text += ',';
      if (!value.number)
        continue;
      text += spellNumber(*value.number);
      if (value.isEstimate)
        estimates += (estimates.empty() ? "" : " ") + figure->name;
      if (value.isLowerBound)
        bounds += (bounds.empty() ? "" : " ") + figure->name;
    }
    text += ',' + csvCell(estimates) + ',' + csvCell(bounds) + '\n';
  }
  return text;
}

std::string listingStable(const Listing &listing) {
  const Report &report = listing.report;
  const std::vector<std::string> paths = joinPaths(report, stableNames(report));
  std::string text = report.complete ? "" : "(incomplete)\n";
  for (const size_t line : listing.lines) {
    text += printable(paths[line]) + ':';
    for (const Figure *figure : listing.columns) {
      const Value value = figure->of(report.regions[line]);
      text += ' ' + printable(figure->name) + (value.number && value.isLowerBound ? ">=" : "=") +
              (value.number ? spellNumber(*value.number) : "-");
    }
    text += '\n';
  }
  return text;
}

bool isExport(std::string_view start) {
  return looksStable(start) || (looksFolded(start) && start.find(';') != start.npos);
}

bool mayBeExport(std::string_view start) { return looksStable(start) || looksFolded(start); }

std::string listingFolded(const Listing &listing) {
  if (listing.columns.size() != 1 || !listing.columns.front()->addsUp)
    throw InputError("a flame graph needs one metric that adds up over nested regions; give "
                     "--columns one of thread_seconds, flops, bytes, kernel_seconds or an event");
  const Report &report = listing.report;
  const Figure &figure = *listing.columns.front();
  // A viewer adds nested frames to their parent again, so each line has only its own part.
  std::vector<Number> own(report.regions.size());
  for (const size_t line : listing.lines) {
    const Region &region = report.regions[line];
    const Number weight = std::round(figure.of(region).number.value_or(0) *
                                     (figure.quantity == Quantity::Duration ? 1e9 : 1));
    own[line] += weight;
    // A region with no figure leaves its part to the nearest around it that has one.
    int32_t outer = region.parent;
    while (outer != noParent && !figure.of(report.regions[outer]).number)
      outer = report.regions[outer].parent;
    if (outer != noParent)
      own[outer] -= weight;
  }
  std::vector<std::string> frames = fullNames(report);
  std::ranges::transform(frames, frames.begin(), frameOf);
  const std::vector<std::string> stacks = joinPaths(report, std::move(frames), ';');
  std::string text;
  const auto add = [&](const std::string &stack, Number weight) {
    if (weight > 0)
      text += stack + ' ' + spellNumber(weight) + '\n';
  };
  for (const size_t line : listing.lines) {
    Number rest = own[line];
    if (figure.name == "thread_seconds")
      for (const SelfPart &part : partsOfSelf(report, report.regions[line])) {
        const Number weight = std::min(rest, std::round(own[line] * part.share));
        const std::string outer = part.inlinedInto.empty() ? "" : frameOf(part.inlinedInto) + ';';
        add(stacks[line] + ';' + outer + frameOf(part.name), weight);
        rest -= weight;
      }
    add(stacks[line], rest);
  }
  return text;
}

} // namespace pragmeter
