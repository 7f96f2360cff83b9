#include "report/scale/ScalingText.h"

#include "profile/Json.h"
#include "report/figures/Metrics.h"
#include "report/query/Figures.h"
#include "report/text/SiteNames.h"
#include "report/text/TableReport.h"
#include "support/Format.h"
#include "support/Text.h"
#include "support/TextTable.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

constexpr int jsonFormat = 1;
constexpr std::string_view jsonStart = R"({"format":1,"scaling":)",
                           csvStart = "ranks,threads,cores,";

using Cell = std::optional<double>;

template <double Interval::*end> Cell speedupAt(const RunSize &size) {
  return size.interval ? Cell((*size.interval).*end) : std::nullopt;
}
template <double Interval::*end> Cell efficiencyAt(const RunSize &size) {
  return ratio(speedupAt<end>(size), size.ideal);
}
template <double Factors::*factor> Cell factorOf(const RunSize &size) {
  return size.factors ? Cell((*size.factors).*factor) : std::nullopt;
}

/// The columns of the CSV, and the keys of a size in the JSON.
constexpr std::pair<std::string_view, Cell (*)(const RunSize &)> columns[] = {
    {"ranks", [](auto &size) -> Cell { return size.ranks; }},
    {"threads", [](auto &size) -> Cell { return size.threads; }},
    {"cores", [](auto &size) -> Cell { return size.cores(); }},
    {"runs", [](auto &size) -> Cell { return size.runs.size(); }},
    {"seconds", [](auto &size) { return seconds(size.time()); }},
    {"min_seconds", [](auto &size) { return seconds(size.times.front()); }},
    {"max_seconds", [](auto &size) { return seconds(size.times.back()); }},
    {"ideal_speedup", [](auto &size) -> Cell { return size.ideal; }},
    {"speedup", [](auto &size) -> Cell { return size.speedup; }},
    {"speedup_low", speedupAt<&Interval::low>},
    {"speedup_high", speedupAt<&Interval::high>},
    {"efficiency", [](auto &size) -> Cell { return size.efficiency(); }},
    {"efficiency_low", efficiencyAt<&Interval::low>},
    {"efficiency_high", efficiencyAt<&Interval::high>},
    {"parallel_efficiency", factorOf<&Factors::parallel>},
    {"load_balance", factorOf<&Factors::loadBalance>},
    {"communication_efficiency", factorOf<&Factors::communication>}};

std::vector<std::string> namesOf(const std::vector<Loss> &losses) {
  std::vector<Site> sites;
  sites.reserve(losses.size());
  for (const Loss &loss : losses)
    sites.push_back(loss.site.value_or(Site{.name = outsideName, .file = {}, .function = {}}));
  return placedNames(sites);
}

std::string sizeTable(const Scaling &scaling) {
  TableOf<const RunSize *> table("Size");
  const auto any = [&](auto holds) { return std::ranges::any_of(scaling.sizes, holds); };
  for (const RunSize &size : scaling.sizes)
    table.addLine({scaling.nameOf(size)}, &size);
  if (any([](auto &size) { return size.runs.size() > 1; }))
    table.add("Runs", [](auto *size) { return showCount(size->runs.size()); });
  table.add("Time", [](auto *size) { return showDuration(size->time()); });
  table.add("Speed-up", [](auto *size) { return showNumber(size->speedup); });
  if (any([](auto &size) { return size.interval.has_value(); }))
    table.add("95% interval", [](const RunSize *size) {
      return size->interval
                 ? showNumber(size->interval->low) + " to " + showNumber(size->interval->high)
                 : "";
    });
  table.add("Efficiency", [](auto *size) { return showPercent(size->efficiency()); });
  if (any([](auto &size) { return size.factors.has_value(); })) {
    table.add("Load balance",
              [](auto *size) { return showPercent(factorOf<&Factors::loadBalance>(*size)); });
    table.add("Communication",
              [](auto *size) { return showPercent(factorOf<&Factors::communication>(*size)); });
  }
  return table.render();
}

std::string lossText(const Scaling &scaling) {
  const std::string largest = scaling.nameOf(scaling.sizes.back());
  if (scaling.losses.empty())
    return "\nWith " + largest + ", no site loses 2% of the time.\n";
  constexpr size_t mostLines = 8, mostReasons = 4;
  const auto headingOf = [&](const RunSize &size) {
    const std::string name = scaling.nameOf(size);
    return name.find(" of ") == name.npos ? name : fmt::format("{} x {}", size.ranks, size.threads);
  };
  TextTable table{"Stops scaling",
                  {{headingOf(scaling.sizes.front())},
                   {headingOf(scaling.sizes.back())},
                   {"Ideal"},
                   {"Lost"},
                   {"Share"},
                   {"Source", true}}};
  const std::vector<std::string> names = namesOf(scaling.losses);
  std::string reasons;
  for (const Loss &loss : scaling.losses) {
    if (table.labels.size() == mostLines)
      break;
    const std::string &name = names[table.labels.size()];
    table.addRow({name}, {showDuration(loss.times.front()), showDuration(loss.times.back()),
                          showDuration(loss.ideal), showDuration(loss.lost()),
                          showPercent(loss.share), loss.site ? sourceOf(*loss.site) : ""});
    if (table.labels.size() > mostReasons)
      continue;
    reasons +=
        '\n' + shorten(name, reportColumns) + '\n' + wrap("  Why: ", printable(loss.reason) + '.');
    if (!loss.advice.empty())
      reasons += wrap("  Try: ", printable(loss.advice[0]) + '.');
  }
  const size_t more = scaling.losses.size() - table.labels.size();
  return table.render() + (more ? "and " + showCount(more) + " more, in --format=json\n" : "") +
         reasons;
}

void writeLossMembers(JsonWriter &json, const Loss &loss) {
  if (loss.site)
    writeSiteMembers(json, *loss.site);
  else
    json.key("id").null().member("name", outsideName);
  json.key("seconds").list(loss.times, [&](double time) { json.value(seconds(time)); });
  json.member("ideal_seconds", seconds(loss.ideal))
      .member("lost_seconds", seconds(loss.lost()))
      .member("share", loss.share)
      .member("limit", limitNames[loss.limit])
      .member("reason", loss.reason)
      .member("advice", loss.advice.empty() ? std::nullopt : std::optional(loss.advice[0]));
}

} // namespace

std::string scalingTable(const Scaling &scaling) {
  constexpr size_t longestName = 30;
  std::string text = fmt::format(
      "Pragmeter: {}, {} scaling{}\n", shorten(printable(scaling.program), longestName),
      scaling.kind(),
      scaling.region.empty() ? ""
                             : " of '" + shorten(printable(scaling.region), longestName) + "'");
  for (const std::string &warning : scaling.warnings)
    text += wrap("warning: ", printable(warning));
  text += sizeTable(scaling) + lossText(scaling) + (scaling.notes.empty() ? "" : "\n");
  text += noteLines(scaling.notes);
  return text;
}

std::string scalingJson(const Scaling &scaling) {
  std::string text;
  JsonWriter json(text);
  json.open('{')
      .member("format", jsonFormat)
      .member("scaling", scaling.kind())
      .member("program", scaling.program)
      .member("region", scaling.region.empty() ? std::nullopt : std::optional(scaling.region))
      .member("one_program", scaling.isOneProgram);
  json.newLine().member("warnings", scaling.warnings).member("notes", scaling.notes);
  json.newLine().key("sizes").objects(scaling.sizes, [](JsonWriter &json, const RunSize &size) {
    for (const auto &[key, of] : columns)
      json.member(key, of(size));
    json.member("shared_cores", size.sharesCores);
    json.key("run_ids").list(size.runs, [&](const Report &run) { json.value(run.run); });
  });
  json.newLine().key("sites").objects(scaling.losses, writeLossMembers).close('}');
  return text + '\n';
}

std::string scalingCsv(const Scaling &scaling) {
  std::string text;
  for (const auto &[key, of] : columns)
    text.append(key).append(",");
  text += "shared_cores,scaling\n";
  for (const RunSize &size : scaling.sizes) {
    for (const auto &[key, of] : columns) {
      const Cell cell = of(size);
      text.append(cell ? spellNumber(*cell) : "").append(",");
    }
    text += fmt::format("{:d},{}\n", size.sharesCores, scaling.kind());
  }
  return text;
}

bool isScalingExport(std::string_view start) {
  return start.starts_with(jsonStart) || start.starts_with(csvStart) ||
         start.starts_with(chartStart);
}

} // namespace pragmeter
