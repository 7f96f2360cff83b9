#include "report/formats/json/JsonReport.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Roofline.h"
#include "report/formats/json/DeviceJson.h"

#include <algorithm>

namespace pragmeter {
namespace {

void writeTotals(JsonWriter &json, const Report &report, const Totals &totals) {
  json.member("calls", totals.calls)
      .member("recursive_calls", totals.recursiveCalls)
      .member("skipped", totals.skipped)
      .member("iterations", totals.known(totals.iterations))
      .member("seconds", seconds(totals.time()))
      .member("self_seconds", seconds(totals.selfTime()))
      .member("thread_seconds", seconds(totals.threadTime()))
      .member("busy_seconds", seconds(totals.busyTime()))
      .member("wait_seconds", seconds(totals.waitTime()))
      .member("mean_seconds", seconds(totals.meanCallTime()))
      .member("min_seconds", seconds(totals.minNanoseconds))
      .member("max_seconds", seconds(totals.maxNanoseconds));
  if (totals.untimedCalls)
    json.key("estimate")
        .open('{')
        .member("untimed_calls", totals.untimedCalls)
        .member("error_seconds", seconds(totals.errorNanoseconds))
        .close('}');
  json.key("counters").open('{');
  for (size_t event = 0; event < report.events.size(); ++event)
    json.member(report.events[event].name, totals.counter(event));
  json.close('}');
}

void writeWork(JsonWriter &json, const Report &report, const Totals &totals) {
  // Whole numbers stay exact beyond 53 bits.
  const auto writeAmount = [&](const char *key, const Work &work, bool isCounted, auto sumOf) {
    if (isCounted)
      json.member(key, sumOf(*countsOf(totals)));
    else
      json.member(key, amountOf(work));
  };
  json.key("work").open('{');
  writeAmount("flops", totals.flops, countedFlops(totals, Op::Fp32).has_value(), flopsIn<Sum>);
  writeAmount("bytes", totals.bytes, countedBytes(totals, Op::Loaded).has_value(), bytesIn<Sum>);
  json.member("flops_fp32", countedFlops(totals, Op::Fp32))
      .member("flops_fp64", countedFlops(totals, Op::Fp64))
      .member("bytes_loaded", countedBytes(totals, Op::Loaded))
      .member("bytes_stored", countedBytes(totals, Op::Stored));
  if (const auto *ops = countsOf(totals))
    json.member("flops_other", countedFlops(totals, Op::FpOther))
        .member("vector_share", vectorShareOf(report, totals))
        .member("vector_bits", vectorBitsOf(report, totals))
        .member("math_calls", (*ops)[Op::MathCalls])
        .member("chased_loads", (*ops)[Op::ChasedLoads])
        .member("uncounted_calls", (*ops)[Op::UncountedCalls])
        .member("complete", !flopsArePartial(totals) && !bytesArePartial(totals));
  json.close('}');
}

void writeRoofline(JsonWriter &json, const Region &region, const Roofline &roof) {
  json.key("roofline")
      .open('{')
      .member("flops_per_byte", intensityOf(region.totals))
      .member("ceiling", roof.name())
      .member("peak", roof.peak)
      .member("share", roof.share)
      .close('}');
}

void writeExplanation(JsonWriter &json, const Explanation &explanation) {
  json.key("explanation")
      .open('{')
      .member("verdict", explanation.verdict)
      .member("reason", explanation.reason)
      .member("figures", explanation.figures)
      .member("advice", explanation.advice)
      .key("findings")
      .open('[');
  for (const auto &[finding, share] : explanation.findings) {
    writeFindingMembers(json.open('{'), *finding);
    json.member("share", share).close('}');
  }
  json.close(']').close('}');
}

void writePeaksMembers(JsonWriter &json, const Peaks &peaks) {
  const auto add = [&](std::string_view key, Peak peak) {
    if (peak.oneCore > 0)
      json.key(key)
          .open('{')
          .member("one_core", peak.oneCore)
          .member("all_cores", peak.allCores)
          .close('}');
  };
  json.member("machine", peaks.machine).member("cores", peaks.cores);
  json.member("vector_bits", peaks.vectorBits);
  add("fp32", peaks.fp32);
  add("fp64", peaks.fp64);
  for (const Level level : valuesOf<Level>())
    add(levelNames[level], peaks.bandwidth[level]);
  add("latency", peaks.latency);
}

void writeDerived(JsonWriter &json, const Region &region, const std::vector<Metric> &metrics) {
  json.key("derived")
      .open('{')
      .member("ns_per_iteration", nanosecondsPerIteration(region))
      .member("gflops_per_second", rateOf(region, amountOf(region.totals.flops)))
      .member("gb_per_second", rateOf(region, amountOf(region.totals.bytes)));
  for (const Metric &metric : metrics)
    json.member(metric.key, metric.of(region));
  json.close('}');
}

void writeImbalance(JsonWriter &json, const Region &region) {
  Imbalance imbalance = imbalanceOf(region.totals);
  json.key("imbalance")
      .open('{')
      .member("threads", region.pooled ? std::nullopt : std::optional(region.totals.threads))
      .member("mean_busy_seconds", seconds(imbalance.meanBusy))
      .member("max_busy_seconds", seconds(imbalance.maxBusy))
      .member("mean_wait_seconds", seconds(imbalance.meanWait))
      .member("max_over_mean", imbalance.maxOverMean)
      .close('}');
}

void writeSpread(JsonWriter &json, std::string_view key, const RankSpread &spread) {
  json.key(key);
  if (spread.ranks == 0) {
    json.null();
    return;
  }
  json.open('{')
      .member("ranks", spread.ranks)
      .member("min_seconds", seconds(spread.minNanoseconds))
      .member("mean_seconds", seconds(spread.meanNanoseconds()))
      .member("max_seconds", seconds(spread.maxNanoseconds))
      .member("max_over_mean", ratio(spread.maxNanoseconds, spread.meanNanoseconds()))
      .member("slowest_rank", spread.slowestRank)
      .close('}');
}

void writeBreakdown(JsonWriter &json, const Report &report, const Region &region) {
  bool byThread = report.breakdown == Breakdown::Thread;
  json.key(byThread ? "by_thread" : "by_rank").open('[');
  for (const auto &[index, totals] : region.members) {
    const Member &member = report.members[index];
    json.newLine().open('{').member("rank", member.rank);
    if (byThread)
      json.member("pid", member.pid)
          .member("thread", member.pooled ? std::nullopt : std::optional(member.thread))
          .member("pooled", member.pooled);
    writeTotals(json, report, totals);
    // One thread declares the work of its whole team.
    if (!byThread)
      writeWork(json, report, totals);
    json.close('}');
  }
  json.close(']');
}

} // namespace

void writeJsonReport(const Report &report, std::FILE *stream,
                     std::span<const Explanation> explanations) {
  std::string text;
  auto flush = [&] {
    std::fwrite(text.data(), 1, text.size(), stream);
    text.clear();
  };
  JsonWriter json(text);
  json.open('{')
      .member("format", jsonReportFormat)
      .member("run", report.run)
      .member("program", report.program)
      .member("ranks", std::max<uint64_t>(report.ranks, 1))
      .member("job_size", report.jobSize)
      .member("processes", report.processes)
      .member("threads", report.threads)
      .member("seconds", seconds(report.nanoseconds))
      .member("complete", report.complete);
  json.newLine().member("notes", report.notes).newLine().key("events").open('[');
  for (const Event &event : report.events) {
    writeEventMembers(json.open('{').member("name", event.name), event);
    json.close('}');
  }
  json.close(']').newLine().key("regions").open('[');

  std::vector<Metric> metrics = counterMetrics(report);
  std::vector<std::string_view> path;
  for (const Region &region : report.regions) {
    const Site &site = report.sites[region.site];
    path.resize(region.depth);
    path.push_back(site.name);
    writeSiteMembers(json.newLine().open('{').member("path", path), site);
    writeTotals(json, report, region.totals);
    json.member("share", ratio(region.totals.time(), report.nanoseconds))
        .member("distorted", isDistorted(region));
    writeWork(json, report, region.totals);
    if (const std::optional<Roofline> roof = rooflineOf(report, region))
      writeRoofline(json, region, *roof);
    if (const auto found = std::ranges::find(explanations, &region, &Explanation::region);
        found != explanations.end())
      writeExplanation(json, *found);
    writeDerived(json, region, metrics);
    writeImbalance(json, region);
    writeSpread(json, "over_ranks", region.spread);
    if (report.measuresMpi)
      writeSpread(json, "busy_over_ranks", region.busySpread);
    if (region.device)
      writeRegionDevice(json.key("device"), report, region);
    if (hasMembers(report.breakdown))
      writeBreakdown(json, report, region);
    json.close('}');
    flush();
  }
  json.close(']');
  if (report.peaks) {
    writePeaksMembers(json.newLine().key("peaks").open('{'), *report.peaks);
    json.close('}');
  }
  writeDeviceMembers(json, report);
  json.close('}');
  text += '\n';
  flush();
}

} // namespace pragmeter
