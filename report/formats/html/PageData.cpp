#include "report/formats/html/PageData.h"

#include "report/explain/Summary.h"
#include "report/figures/CountedTotals.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/Mpi.h"
#include "report/figures/Roofline.h"
#include "report/figures/Sampled.h"
#include "report/formats/html/Columns.h"
#include "report/formats/html/Partners.h"
#include "report/text/RegionTable.h"
#include "report/text/SiteNames.h"
#include "support/BaseName.h"

#include <map>
#include <ranges>

namespace pragmeter::html {
namespace {

/// For its line of the source, where no region's share goes with it.
std::string withFix(const Finding &finding) {
  return remarkOn(finding) + (finding.fix.empty() ? "" : "; " + finding.fix);
}

class DataWriter {
public:
  DataWriter(std::string &text, const Report &report, const std::vector<Source> &sources)
      : json(text), report(report), sources(sources) {
    for (size_t i = 0; i < sources.size(); ++i) {
      sourceIndices.emplace(sources[i].name, i);
      for (const std::string &name : sources[i].otherNames)
        sourceIndices.emplace(name, i);
    }
  }

  void write() {
    json.open('{');
    run();
    list("sources", sources, [&](const Source &source) {
      json.newLine().open('{').member("name", printable(source.name)).member("lines", source.lines);
      sentences("notes", source.notes);
      json.close('}');
    });
    sites();
    list("regions", report.regions, [&](const Region &each) { region(each); });
    list("members", shownMembers, [&](uint32_t index) {
      json.open('[').value(index).value(labelOf(report, report.members[index])).close(']');
    });
    list("findings", report.findings, [&](const Finding &each) { finding(each, withFix(each)); });
    const std::vector<Hotspot> all = explain(report);
    summary(summaryOf(report, all));
    hotspots(all);
    writePartners(json.key("partners"), report);
    sampledLines();
    writeColumns(json.key("columns"), report);
    json.close('}');
  }

private:
  void list(std::string_view key, const auto &elements, auto writeOne) {
    json.key(key).list(elements, writeOne);
  }

  void sentences(std::string_view key, const std::vector<std::string> &texts) {
    list(key, texts, [&](const std::string &text) { json.value(printable(text)); });
  }

  /// A finding has no digest, and gets the first file of its name.
  std::optional<size_t> sourceNamed(std::string_view name, const Site *site = nullptr) const {
    for (auto [at, end] = sourceIndices.equal_range(name); at != end; ++at)
      if (!site || sources[at->second].digest == site->digest)
        return at->second;
    return std::nullopt;
  }

  void run() {
    json.member("program", printable(report.program))
        .member("run", printable(report.run))
        .member("machine", printable(report.machine))
        .member("ranks", report.ranks)
        .member("jobSize", report.jobSize)
        .member("processes", report.processes)
        .member("threads", report.threads)
        .member("time", report.nanoseconds)
        .member("complete", report.complete)
        .member("measuresMpi", report.measuresMpi)
        .member("hasPeaks", report.peaks.has_value());
    sentences("notes", report.notes);
  }

  void sites() {
    const std::vector<std::string> names = shortNames(report.sites);
    list("sites", report.sites, [&](const Site &site) {
      json.newLine().open('{').member("name", printable(site.name));
      const std::string label =
          names[&site - report.sites.data()] + (isUnnamed(site) ? " at " + sourceOf(site) : "");
      if (label != site.name)
        json.member("label", label);
      json.member("kind", siteKindNames[static_cast<size_t>(site.kind)])
          .member("function", printable(site.function))
          .member("source", sourceNamed(site.file, &site))
          .member("line", site.line);
      if (site.callsMpi)
        json.member("callsMpi", true);
      json.close('}');
    });
  }

  void region(const Region &region) {
    json.newLine().open('{').member("parent", region.parent).member("site", region.site);
    if (isDistorted(region))
      json.member("distorted", true);
    if (const auto bottleneck = region.device ? verdictOf(report, region) : std::nullopt)
      json.member("bottleneck", bottleneck);
    roofline(region);
    samples(region);
    if (region.mpi && !region.mpi->sizes.empty())
      list("sizes", region.mpi->sizes, [&](const auto &entry) {
        const auto [least, most] = boundsOf(entry.first);
        json.open('[').value(least).value(most).value(entry.second.calls).close(']');
      });
    if (!region.members.empty())
      members(region);
    json.close('}');
  }

  /// Of many, only the most and the least busy, so that the page does not grow with the job.
  void members(const Region &region) {
    constexpr size_t atEachEnd = 16;
    std::vector<const MemberTotals *> listed;
    listed.reserve(region.members.size());
    for (const MemberTotals &part : region.members)
      listed.push_back(&part);
    const bool knowsBusy = std::ranges::all_of(listed, [](const MemberTotals *part) {
      return part->totals.busyTime() || !part->totals.time();
    });
    if (listed.size() > 2 * atEachEnd) {
      std::ranges::sort(listed, {}, [&](const MemberTotals *part) {
        const Totals &totals = part->totals;
        return std::pair(
            -double(knowsBusy ? totals.busyTime().value_or(0) : totals.time().value_or(0)), part);
      });
      listed.erase(listed.begin() + atEachEnd, listed.end() - atEachEnd);
    }
    json.member("memberCount", region.members.size()).member("knowsBusy", knowsBusy);
    list("members", listed, [&](const MemberTotals *part) {
      shownMembers.insert(part->member);
      json.open('[').value(part->member).value(part->totals.time());
      json.value(part->totals.busyTime()).value(part->totals.waitTime()).close(']');
    });
  }

  void samples(const Region &region) {
    constexpr size_t mostLines = 12;
    if (const std::vector<SelfPart> parts = partsOfSelf(report, region); !parts.empty())
      list("parts", parts, [&](const SelfPart &part) {
        json.open('[').value(printable(part.name)).value(part.share).close(']');
      });
    std::vector<SampleShare> lines =
        sharesByLine(report, region.sampled ? region.sampled->counts : SampleCounts());
    lines.resize(std::min(lines.size(), mostLines));
    if (!lines.empty())
      list("samples", lines, [&](const SampleShare &one) {
        const Place &place = *one.place;
        json.open('{').member("function",
                              printable(place.inlined.empty() ? place.function : place.inlined));
        json.member("place", printable(place.line ? std::string(baseNameOf(place.file)) + ':' +
                                                        std::to_string(place.line)
                                                  : place.module));
        json.member("source", place.line ? sourceNamed(place.file) : std::nullopt);
        json.member("line", place.line);
        json.member("share", one.share).member("error", one.error).close('}');
      });
  }

  /// Over all regions and threads.
  void sampledLines() {
    const SampleCounts all = allSamplesOf(report);
    std::map<std::pair<size_t, uint32_t>, Sum> counts;
    for (const SampleShare &one : sharesByLine(report, all))
      if (const std::optional<size_t> source = sourceNamed(one.place->file))
        counts[{*source, one.place->line}] += one.count;
    const auto total = double(totalOf(all));
    list("sampledLines", counts, [&](const auto &entry) {
      const auto &[at, count] = entry;
      json.open('{').member("source", at.first).member("line", at.second).member("count", count);
      json.member("time", double(count) * double(report.sampling.periodNanoseconds));
      json.member("share", double(count) / total).close('}');
    });
  }

  void roofline(const Region &region) {
    const std::optional<Roofline> roof = rooflineOf(report, region);
    const std::optional<Ceilings> ceilings = ceilingsOf(report, region);
    if (!roof || !ceilings)
      return;
    json.key("roof").open('{').member("nearest", roof->name()).member("compute", ceilings->compute);
    json.key("levels").open('{');
    for (const Level level : valuesOf<Level>())
      if (ceilings->bandwidth[level] > 0)
        json.member(levelNames[level], ceilings->bandwidth[level]);
    json.close('}').close('}');
  }

  void finding(const Finding &finding, const std::string &text) {
    json.open('{').member("source", sourceNamed(finding.file)).member("line", finding.line);
    json.member("text", printable(text)).close('}');
  }

  /// The call path that stands for a site.
  size_t regionOf(const Hotspot &hotspot) const { return hotspot.paths[0] - report.regions.data(); }

  void summary(const Summary &summary) {
    json.newLine().key("summary").open('{');
    list("parts", summary.parts, [&](const Summary::Part &part) {
      json.open('[').value(part.name).value(part.share).close(']');
    });
    list("facts", summary.facts, [&](const Summary::Line &line) {
      json.open('[').value(line.label).value(printable(line.text)).close(']');
    });
    sentences("spoilers", summary.spoilers);
    list("changes", summary.changes, [&](const Summary::Change &change) {
      json.open('{').member("advice", printable(change.advice)).member("gain", change.gain);
      list("regions", change.hotspots, [&](const Hotspot *one) { json.value(regionOf(*one)); });
      json.close('}');
    });
    json.close('}');
  }

  void hotspots(std::span<const Hotspot> all) {
    constexpr size_t fewestListed = 8, mostMinor = 12;
    list("hotspots", all, [&](const Hotspot &hotspot) {
      const size_t order = &hotspot - all.data();
      if (order >= (hotspot.explanation ? mostMinor : fewestListed) && !matters(report, hotspot))
        return;
      json.newLine().open('{').member("region", regionOf(hotspot));
      json.member("time", hotspot.selfNanoseconds).member("share", hotspot.share);
      json.member("isEstimate", std::ranges::any_of(hotspot.paths, &Region::holdsEstimate));
      json.member("isLowerBound", hotspot.isLowerBound);
      if (hotspot.explanation)
        explanation(*hotspot.explanation);
      json.close('}');
    });
  }

  void explanation(const Explanation &explanation) {
    json.key("explanation").open('{').member("limit", limitNames[explanation.limit]);
    json.member("verdict", explanation.verdict).member("reason", printable(explanation.reason));
    sentences("figures", explanation.figures);
    sentences("advice", explanation.advice);
    list("findings", explanation.findings,
         [&](const Explanation::Cause &cause) { finding(*cause.finding, textOf(cause)); });
    json.close('}');
  }

  JsonWriter json;
  const Report &report;
  const std::vector<Source> &sources;
  std::multimap<std::string_view, size_t> sourceIndices;
  std::set<uint32_t> shownMembers;
};

} // namespace

std::string pageData(const Report &report, const std::vector<Source> &sources) {
  std::string text;
  DataWriter(text, report, sources).write();
  return text;
}

} // namespace pragmeter::html
