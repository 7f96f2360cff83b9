#include "report/formats/html/Columns.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"
#include "report/figures/Roofline.h"
#include "support/Text.h"

#include <cmath>

namespace pragmeter::html {
namespace {

using Figure = std::optional<double>;
using R = const Region &;

struct Heading {
  std::string_view key, title, unit, help;
  bool evenIfUnmeasured = false;
};

char exact(R) { return ' '; }
char timeMark(R r) { return r.totals.untimedCalls ? '~' : ' '; }
char selfMark(R r) { return r.holdsEstimate ? '~' : ' '; }
char flopsMark(R r) { return flopsArePartial(r.totals) ? '>' : ' '; }
char bytesMark(R r) { return bytesArePartial(r.totals) ? '>' : ' '; }
char flopRateMark(R r) { return flopsArePartial(r.totals) ? '>' : timeMark(r); }
char byteRateMark(R r) { return bytesArePartial(r.totals) ? '>' : timeMark(r); }
char deviceMark(R r) { return r.device->all.conditionalGraphs ? '>' : ' '; }

Figure onlyIf(bool holds, Figure figure) { return holds ? figure : std::nullopt; }

class ColumnWriter {
public:
  ColumnWriter(JsonWriter &json, const Report &report) : json(json), report(report) {}

  void time() {
    group = "Time";
    add({"calls", "Calls", "count", "Summed over threads and ranks", true},
        [](R r) { return r.totals.calls; });
    add(
        {"time", "Time", "ns", "The largest total of any one thread", true},
        [](R r) { return r.totals.time(); }, timeMark);
    add(
        {"share", "Share", "fraction", "Time over the length of the longest process", true},
        [&](R r) { return ratio(r.totals.time(), report.nanoseconds); }, timeMark);
    add(
        {"self", "Self", "ns", "Like Time, without nested regions", true},
        [](R r) { return r.totals.selfTime(); }, selfMark);
    add(
        {"mean", "Mean", "ns", "Of one call"}, [](R r) { return r.totals.meanCallTime(); },
        timeMark);
    add({"min", "Min", "ns", "Of one call"}, [](R r) { return r.totals.minNanoseconds; });
    add({"max", "Max", "ns", "Of one call"}, [](R r) { return r.totals.maxNanoseconds; });
    add({"error", "Error", "fraction", "Of a Time that is estimated from a sample"}, [](R r) {
      return onlyIf(r.totals.untimedCalls != 0, ratio(r.totals.errorNanoseconds, r.totals.time()));
    });
    if (anyRegion(report, [](R r) { return r.totals.skipped != 0; }))
      add({"skipped", "Skipped", "count", "Calls that skip() left out"},
          [](R r) { return r.totals.skipped; });
  }

  void work() {
    group = "Work";
    add({"iterations", "Iterations", "count", "Entries into the loop's body"},
        [](R r) { return r.totals.known(r.totals.iterations); });
    add({"perIteration", "ns/iter", "number", "Each process's time, summed, over the iterations"},
        nanosecondsPerIteration, timeMark);
    add(
        {"flops", "FLOPs", "FLOP", "From flops() clauses, or as counted"},
        [](R r) { return amountOf(r.totals.flops); }, flopsMark);
    add(
        {"flopRate", "GFLOP/s", "number", "FLOPs over Time"},
        [](R r) { return rateOf(r, amountOf(r.totals.flops)); }, flopRateMark);
    add(
        {"bytes", "Bytes", "B", "From bytes() clauses, or as counted"},
        [](R r) { return amountOf(r.totals.bytes); }, bytesMark);
    add(
        {"byteRate", "GB/s", "number", "Bytes over Time"},
        [](R r) { return rateOf(r, amountOf(r.totals.bytes)); }, byteRateMark);
    add({"intensity", "FLOP/B", "number", "The arithmetic intensity"},
        [](R r) { return intensityOf(r.totals); });
    add({"vectorised", "Vectorised", "fraction", "Of its arithmetic"},
        [&](R r) { return vectorShareOf(report, r.totals); });
    add(
        {"reached", "Reached", "fraction", "Its share of the nearest ceiling"},
        [&](R r) {
          const std::optional<Roofline> roof = rooflineOf(report, r);
          return roof ? Figure(roof->share) : std::nullopt;
        },
        timeMark);
  }

  void counters() {
    group = "Counters";
    for (const Metric &metric : counterMetrics(report))
      add({metric.key, metric.heading,
           metric.kind == Metric::Kind::Fraction ? "fraction" : "number", "Derived from counters"},
          [&](R r) { return metric.of(r); });
    for (size_t index = 0; index < report.events.size(); ++index) {
      const Event &event = report.events[index];
      const UnitConversion conversion = conversionOf(event);
      const bool namesUnit = conversion.unit.empty() && !event.unit.empty();
      const std::string help = (namesUnit ? "In " + printable(event.unit) + ": " : "The event, ") +
                               std::string(describeEvent(event));
      add({"event" + std::to_string(index), printable(event.name),
           conversion.unit.empty() ? "count" : conversion.unit, help, true},
          [&](R r) -> Figure {
            const std::optional<Sum> value = r.totals.counter(index);
            return value ? Figure(double(*value) * conversion.factor) : std::nullopt;
          });
    }
  }

  void threads() {
    group = "Threads";
    const auto addImbalance = [&](const Heading &heading, Figure Imbalance::*figure) {
      add(
          heading, [&](R r) { return onlyIf(r.threaded, imbalanceOf(r.totals).*figure); },
          figure == &Imbalance::maxOverMean ? exact : timeMark);
    };
    add({"threads", "Count", "count", "Threads of all ranks that were in the region"},
        [](R r) { return onlyIf(r.threaded && !r.pooled, r.totals.threads); });
    addImbalance({"meanBusy", "Mean busy", "ns", "Outside barriers and measured MPI calls"},
                 &Imbalance::meanBusy);
    addImbalance({"maxBusy", "Max busy", "ns", "Of the busiest thread"}, &Imbalance::maxBusy);
    addImbalance({"meanWait", "Mean wait", "ns", "In barriers and measured MPI calls"},
                 &Imbalance::meanWait);
    addImbalance({"threadRatio", "Max/mean", "number", "Of busy time; 1.00 is perfect balance"},
                 &Imbalance::maxOverMean);
  }

  void ranks() {
    group = "Ranks";
    if (report.ranks < 2)
      return;
    using S = const RankSpread &;
    const auto addSpread = [&](const Heading &heading, Figure (*figureOf)(S)) {
      add(
          heading,
          [&](R r) {
            S spread = balanceOf(report, r);
            return spread.ranks ? figureOf(spread) : std::nullopt;
          },
          heading.unit == "ns" ? timeMark : exact);
    };
    addSpread({"ranks", "Count", "count", "Ranks that entered the region"},
              [](S s) { return Figure(s.ranks); });
    addSpread({"rankMin", "Min", "ns", "Of the fastest rank"},
              [](S s) { return Figure(s.minNanoseconds); });
    addSpread({"rankMean", "Mean", "ns", "Over the ranks"},
              [](S s) { return Figure(s.meanNanoseconds()); });
    addSpread({"rankMax", "Max", "ns", "Of the slowest rank"},
              [](S s) { return Figure(s.maxNanoseconds); });
    addSpread({"rankRatio", "Max/mean", "number", "1.00 is perfect balance"},
              [](S s) { return ratio(s.maxNanoseconds, s.meanNanoseconds()); });
    addSpread({"slowestRank", "Slowest", "rank", "The rank that took longest"},
              [](S s) { return Figure(s.slowestRank); });
  }

  void devices() {
    if (!report.device.watched)
      return;
    group = "GPU";
    using W = const WorkSummary &;
    const auto addWork = [&](const Heading &heading, Figure (*figureOf)(W)) {
      add(
          heading,
          [&](R r) {
            return r.device && !r.device->unwatched ? figureOf({report, r.device->all})
                                                    : std::nullopt;
          },
          deviceMark);
    };
    addWork({"onGpu", "On GPU", "ns", "Of the kernels that it started, whenever they ran"},
            [](W w) { return Figure(w.kernels.launches.knownTime()); });
    addWork({"copies", "Copies", "ns", "Of the transfers that it started, whenever they ran"},
            [](W w) { return Figure(w.transfers.copies.knownTime()); });
    addWork({"launches", "Launches", "count", "Kernels that it started"},
            [](W w) { return Figure(w.kernels.launches.count); });
    addWork({"toGpu", "To GPU", "B", "From the host"},
            [](W w) { return Figure(w.toDevice.bytes); });
    addWork({"fromGpu", "From GPU", "B", "To the host"},
            [](W w) { return Figure(w.fromDevice.bytes); });
    add({"gpuBusy", "Busy", "fraction", "Kernels over Time"}, utilisationOf);
    add({"resident", "Resident", "ns", "Its estimated time if the data stayed on the GPU"},
        [&](R r) { return residentTimeOf(report, r); });

    group = "Time account";
    for (const AccountLine &line : accountLines)
      add({line.key, line.heading, "ns", "A part of Time"}, [&](R r) {
        const TimeAccount *account = accountOf(r);
        return account ? Figure(line.of(*account)) : std::nullopt;
      });
  }

private:
  void add(const Heading &heading, const std::function<Figure(R)> &figureOf,
           char (*markOf)(R) = exact) {
    if (!heading.evenIfUnmeasured &&
        !anyRegion(report, [&](R r) { return figureOf(r).has_value(); }))
      return;
    json.newLine().open('{').member("group", group).member("key", heading.key);
    json.member("title", heading.title).member("unit", heading.unit).member("help", heading.help);
    json.key("values").open('[');
    std::string marks;
    for (R region : report.regions) {
      const Figure figure = figureOf(region);
      // Most are whole numbers, which are faster to print as such.
      if (figure && std::abs(*figure) < 1e15 && *figure == std::trunc(*figure))
        json.value(static_cast<int64_t>(*figure));
      else
        json.value(figure);
      marks += figure ? markOf(region) : ' ';
    }
    json.close(']');
    if (marks.find_first_not_of(' ') != std::string::npos)
      json.member("marks", marks);
    json.close('}');
  }

  JsonWriter &json;
  const Report &report;
  std::string_view group;
};

} // namespace

void writeColumns(JsonWriter &json, const Report &report) {
  json.open('[');
  ColumnWriter writer(json, report);
  writer.time();
  writer.work();
  writer.counters();
  writer.threads();
  writer.ranks();
  writer.devices();
  json.close(']');
}

} // namespace pragmeter::html
