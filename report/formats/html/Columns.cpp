#include "report/formats/html/Columns.h"

#include "report/figures/Catalogue.h"
#include "report/figures/Metrics.h"

#include <cmath>

namespace pragmeter::html {
namespace {

std::string_view unitOf(const FigureEntry &figure) {
  constexpr std::string_view units[] = {"count", "ns", "fraction", "number", "FLOP", "B", "rank"};
  const std::string_view converted = figure.event ? conversionOf(*figure.event).unit : "";
  return converted.empty() ? units[size_t(figure.quantity)] : converted;
}

class ColumnWriter {
public:
  ColumnWriter(JsonWriter &json, const Report &report)
      : json(json), report(report), catalogue(report) {}

  /// A figure that no region has is left out, unless the run asked for it or the page needs it.
  void add(std::string_view group, std::string_view names, bool evenIfUnmeasured = false,
           bool (*concerns)(const Region &) = nullptr) {
    for (const FigureEntry *figure : catalogue.named(names)) {
      const auto amountOf = [&](const Region &region) {
        return !concerns || concerns(region) ? (*figure)({report, region}) : Amount();
      };
      if (evenIfUnmeasured ||
          anyRegion(report, [&](const Region &r) { return amountOf(r).number.has_value(); }))
        write(group, *figure, amountOf);
    }
  }

private:
  void write(std::string_view group, const FigureEntry &figure, const auto &amountOf) {
    // An event may have any name, even that of another figure.
    const std::string key = figure.event ? "event" + std::to_string(++events) : figure.name;
    json.newLine().open('{').member("group", group).member("key", key);
    json.member("title", figure.heading).member("unit", unitOf(figure)).member("help", figure.help);
    json.key("values").open('[');
    const double factor = figure.event ? conversionOf(*figure.event).factor : 1;
    std::string marks;
    for (const Region &region : report.regions) {
      const Amount amount = amountOf(region);
      const double number = amount.number.value_or(0) * factor;
      if (!amount.number)
        json.null();
      else if (std::abs(number) < 1e15 && number == std::trunc(number))
        json.value(static_cast<int64_t>(number)); // Most are, and they are faster to print so.
      else
        json.value(number);
      marks += !amount.number ? ' ' : amount.isLowerBound ? '>' : amount.isEstimate ? '~' : ' ';
    }
    json.close(']');
    if (marks.find_first_not_of(' ') != std::string::npos)
      json.member("marks", marks);
    json.close('}');
  }

  JsonWriter &json;
  const Report &report;
  const Catalogue catalogue;
  size_t events = 0;
};

} // namespace

void writeColumns(JsonWriter &json, const Report &report) {
  ColumnWriter writer(json.open('['), report);
  writer.add("Time", "calls seconds share self_seconds", true);
  writer.add("Time", "mean_seconds min_seconds max_seconds relative_error");
  if (anyRegion(report, [](const Region &r) { return r.totals.skipped != 0; }))
    writer.add("Time", "skipped");
  writer.add("Work", "iterations ns_per_iteration flops gflops_per_second bytes gb_per_second "
                     "flops_per_byte vector_share roofline_share");
  writer.add("System", "blocked_seconds cpu_wait_seconds system_seconds grown_bytes peak_bytes "
                       "bytes_read bytes_written");
  writer.add("Counters", "derived");
  writer.add("Counters", "events", true);
  writer.add("Threads",
             "thread_count mean_busy_seconds max_busy_seconds mean_wait_seconds max_over_mean",
             false, [](const Region &r) { return r.threaded; });
  writer.add("Threads", "elapsed_seconds", false, tookTurns);
  if (report.ranks > 1)
    writer.add("Ranks", "rank_count rank_min_seconds rank_mean_seconds rank_max_seconds "
                        "rank_max_over_mean slowest_rank rank_wait_seconds");
  writer.add("MPI", "messages bytes_sent bytes_received mpi_wait_seconds mpi_transfer_seconds");
  writer.add("Efficiency",
             "parallel_efficiency load_balance communication_efficiency openmp_efficiency");
  if (report.device.watched) {
    writer.add("GPU", "kernel_seconds transfer_seconds launches bytes_to_device bytes_from_device "
                      "gpu_utilisation resident_seconds");
    writer.add("Time account", "account");
  }
  json.close(']');
}

} // namespace pragmeter::html
