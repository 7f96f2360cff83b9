#include "report/formats/json/JsonReport.h"

#include "profile/Json.h"
#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Roofline.h"
#include "report/formats/json/DeviceJson.h"
#include "report/formats/json/FigureWriter.h"
#include "report/formats/json/MpiJson.h"
#include "report/formats/json/SystemJson.h"

#include <algorithm>
#include <map>

namespace pragmeter {
namespace {

void writeTotals(JsonWriter &json, FigureWriter &figures, const Subject &subject) {
  const Totals &totals = subject.totals;
  figures.members("", subject);
  if (totals.untimedCalls)
    json.key("estimate")
        .open('{')
        .member("untimed_calls", totals.untimedCalls)
        .member("error_seconds", totals.time() ? seconds(totals.errorNanoseconds) : std::nullopt)
        .close('}');
  figures.open("counters", subject).close('}');
}

void writeWork(JsonWriter &json, FigureWriter &figures, const Subject &subject) {
  figures.open("work", subject);
  const bool isPartial = flopsArePartial(subject.totals) || bytesArePartial(subject.totals);
  if (isPartial || countsOf(subject.totals))
    json.member("complete", !isPartial);
  json.close('}');
}

/// A hotspot has its best advice apart from the rest; a region has all in one list.
void writeExplanation(JsonWriter &json, const Explanation &explanation, bool ofHotspot = false) {
  json.key("explanation")
      .open('{')
      .member("verdict", explanation.verdict)
      .member("limit", limitNames[explanation.limit])
      .member("reason", explanation.reason)
      .member("figures", explanation.figures);
  const std::span<const std::string> advice = explanation.advice;
  if (ofHotspot)
    json.member("advice", advice.empty() ? std::string() : advice[0])
        .member("gain", explanation.gain);
  json.key(ofHotspot ? "more_advice" : "advice")
      .list(advice.subspan(ofHotspot && !advice.empty()),
            [&](const std::string &one) { json.value(one); })
      .key("findings");
  const auto writeCause = [](JsonWriter &json, const Explanation::Cause &cause) {
    writeFindingMembers(json, *cause.finding);
    json.member("share", cause.share);
  };
  json.objects(explanation.findings, writeCause, false).close('}');
}

void writePeaksMembers(JsonWriter &json, const Peaks &peaks) {
  json.member("machine", peaks.machine).member("cores", peaks.cores);
  json.member("vector_bits", peaks.vectorBits);
  forEachCeiling(peaks, [&](std::string_view key, Peak peak) {
    if (peak.oneCore > 0)
      json.key(key)
          .open('{')
          .member("one_core", peak.oneCore)
          .member("all_cores", peak.allCores)
          .close('}');
  });
}

void writeSpread(JsonWriter &json, FigureWriter &figures, Subject subject,
                 const RankSpread &spread) {
  if (spread.ranks == 0) {
    json.null();
    return;
  }
  subject.spread = &spread;
  json.open('{');
  figures.members("ranks", subject).close('}');
}

void writeBreakdown(JsonWriter &json, FigureWriter &figures, const Report &report,
                    const Region &region) {
  bool byThread = report.breakdown == Breakdown::Thread;
  json.key(byThread ? "by_thread" : "by_rank").open('[');
  for (const auto &[index, totals] : region.members) {
    const Member &member = report.members[index];
    json.newLine().open('{').member("rank", member.rank);
    if (byThread)
      json.member("pid", member.pid)
          .member("thread", member.pooled ? std::nullopt : std::optional(member.thread))
          .member("pooled", member.pooled);
    writeTotals(json, figures, {report, region, totals});
    // One thread declares the work of its whole team.
    if (!byThread)
      writeWork(json, figures, {report, region, totals});
    json.close('}');
  }
  json.close(']');
}

} // namespace

void writeJsonReport(const Report &report, std::FILE *stream, std::span<const Hotspot> hotspots) {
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

  std::map<const Region *, const Explanation *> explained;
  for (const Hotspot &hotspot : hotspots)
    for (const Region *path : hotspot.paths)
      if (constexpr double leastShare = 0.05;
          hotspot.explanation &&
          (path == hotspot.paths[0] ||
           path->totals.selfTime() >= leastShare * double(report.nanoseconds)))
        explained[path] = &*hotspot.explanation;
  FigureWriter figures(json, report);
  std::vector<std::string_view> path;
  for (const Region &region : report.regions) {
    const Site &site = report.sites[region.site];
    path.resize(region.depth);
    path.push_back(site.name);
    writeSiteMembers(json.newLine().open('{').member("path", path), site);
    const Subject subject{report, region};
    writeTotals(json, figures, subject);
    figures.members("region", subject).member("distorted", isDistorted(region));
    if (elapsedIsLowerBound(region))
      json.member("share_is_lower_bound", true);
    writeWork(json, figures, subject);
    if (const std::optional<Roofline> roof = rooflineOf(report, region))
      figures.open("roofline", subject).member("ceiling", roof->name()).close('}');
    if (const auto found = explained.find(&region); found != explained.end())
      writeExplanation(json, *found->second);
    figures.open("derived", subject).close('}');
    figures.open("imbalance", subject).close('}');
    writeSpread(json.key("over_ranks"), figures, subject, region.spread);
    if (report.measuresMpi)
      writeSpread(json.key("busy_over_ranks"), figures, subject, region.busySpread);
    if (region.device)
      writeRegionDevice(json, figures, subject);
    writeRegionMpi(json, report, region);
    writeRegionSamples(json, report, region);
    if (hasMembers(report.breakdown))
      writeBreakdown(json, figures, report, region);
    json.close('}');
    flush();
  }
  json.close(']').newLine().key("hotspots").list(hotspots, [&](const Hotspot &hotspot) {
    writeSiteMembers(json.newLine().open('{'), report.sites[hotspot.site]);
    json.member("paths", hotspot.paths.size())
        .member("self_seconds", seconds(hotspot.selfNanoseconds))
        .member("share", hotspot.share);
    if (hotspot.explanation)
      writeExplanation(json, *hotspot.explanation, /*ofHotspot=*/true);
    json.close('}');
  });
  if (report.peaks) {
    writePeaksMembers(json.newLine().key("peaks").open('{'), *report.peaks);
    json.close('}');
  }
  writeDeviceMembers(json, report);
  writePartners(json, report, flush);
  writeRunUsage(json, report);
  json.close('}');
  text += '\n';
  flush();
}

} // namespace pragmeter
