#include "report/formats/html/PageData.h"

#include "report/explain/Hotspots.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/Roofline.h"
#include "report/figures/Sampled.h"
#include "report/formats/html/Columns.h"
#include "report/text/RegionTable.h"

#include <map>

namespace pragmeter::html {
namespace {

class DataWriter {
public:
  DataWriter(std::string &text, const Report &report, const std::vector<Source> &sources)
      : json(text), report(report), sources(sources) {
    for (size_t i = 0; i < sources.size(); ++i)
      sourceIndices.emplace(sources[i].name, i);
  }

  void write() {
    json.open('{');
    run();
    list("members", report.members,
         [&](const Member &member) { json.value(labelOf(report, member)); });
    list("sources", sources, [&](const Source &source) {
      json.newLine().open('{').member("name", printable(source.name)).member("lines", source.lines);
      sentences("notes", source.notes);
      json.close('}');
    });
    list("sites", report.sites, [&](const Site &each) { site(each); });
    list("regions", report.regions, [&](const Region &each) { region(each); });
    list("findings", report.findings, [&](const Finding &each) { finding(each, std::nullopt); });
    std::vector<Hotspot> hotspots = explain(report);
    std::erase_if(hotspots, [](const Hotspot &each) { return !each.explanation; });
    list("verdicts", hotspots, [&](const Hotspot &each) { verdict(each); });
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

  void site(const Site &site) {
    json.newLine()
        .open('{')
        .member("name", printable(site.name))
        .member("kind", siteKindNames[static_cast<size_t>(site.kind)])
        .member("function", printable(site.function))
        .member("source", sourceNamed(site.file, &site))
        .member("line", site.line)
        .close('}');
  }

  void region(const Region &region) {
    json.newLine().open('{').member("parent", region.parent).member("site", region.site);
    if (isDistorted(region))
      json.member("distorted", true);
    if (const auto bottleneck = region.device ? verdictOf(report, region) : std::nullopt)
      json.member("bottleneck", bottleneck);
    roofline(region);
    samples(region);
    if (!region.members.empty())
      list("members", region.members, [&](const MemberTotals &part) {
        json.open('[').value(part.member).value(part.totals.time());
        json.value(part.totals.busyTime()).value(part.totals.waitTime()).close(']');
      });
    json.close('}');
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
        json.member("place", printable(place.line ? place.file.substr(place.file.rfind('/') + 1) +
                                                        ':' + std::to_string(place.line)
                                                  : place.module));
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

  void finding(const Finding &finding, std::optional<double> share) {
    const bool isPromotion = finding.kind == FindingKind::Promotion;
    json.open('{')
        .member("source", sourceNamed(finding.file))
        .member("line", finding.line)
        .member("text", printable((isPromotion ? "" : "loop not vectorised: ") + finding.text))
        .member("fix", printable(finding.fix))
        .member("share", share)
        .member("shareOf", std::string_view(isPromotion ? "arithmetic" : "work"))
        .close('}');
  }

  void verdict(const Hotspot &hotspot) {
    const Explanation &explanation = *hotspot.explanation;
    json.newLine()
        .open('{')
        .member("region", hotspot.paths[0] - report.regions.data())
        .member("verdict", explanation.verdict)
        .member("reason", printable(explanation.reason));
    sentences("figures", explanation.figures);
    sentences("advice", explanation.advice);
    list("findings", explanation.findings,
         [&](const Explanation::Cause &cause) { finding(*cause.finding, cause.share); });
    json.close('}');
  }

  JsonWriter json;
  const Report &report;
  const std::vector<Source> &sources;
  std::multimap<std::string_view, size_t> sourceIndices;
};

} // namespace

std::string pageData(const Report &report, const std::vector<Source> &sources) {
  std::string text;
  DataWriter(text, report, sources).write();
  return text;
}

} // namespace pragmeter::html
