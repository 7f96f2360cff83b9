#include "report/text/SystemTables.h"

#include "report/figures/Sampled.h"
#include "report/text/RegionTable.h"
#include "report/text/SiteNames.h"
#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

/// A function that has all the samples and no lines is what the region's name says already.
bool isNews(const Report &report, const SampleShare &first) {
  if (first.place->module == unwatchedName)
    return first.share < 0.95;
  return first.share < 0.95 || first.place->line || !report.sampling.isInProgram(*first.place);
}

void addShare(TextTable &table, const std::string &name, uint32_t depth, const SampleShare &one) {
  table.addRow({printable(name), depth},
               {showPercent(one.share), showPercent(one.error),
                depth == 1 ? shorten(printable(one.place->module), 28) : ""});
}

/// What was inlined into a function, and the hottest lines.
void addParts(TextTable &table, const Report &report, const SampleCounts &counts,
              const Place &outer) {
  constexpr size_t mostParts = 6;
  constexpr double leastPart = 0.03, leastLine = 0.1;
  const auto isInside = [&](const SampleShare &one) {
    return one.place->function == outer.function && one.place->module == outer.module;
  };
  const std::vector<SampleShare> lines = sharesByLine(report, counts);
  size_t parts = 0;
  for (const SampleShare &part : sharesByInlined(report, counts)) {
    if (!isInside(part) || part.share < leastPart || ++parts > mostParts)
      continue;
    const std::string &inlined = part.place->inlined;
    if (!inlined.empty())
      addShare(table, inlined + " (inlined)", 2, part);
    for (const SampleShare &line : lines)
      if (line.place->line && line.share >= leastLine && isInside(line) &&
          line.place->inlined == inlined)
        addShare(table, sourceOf(line.place->file, line.place->line), inlined.empty() ? 2 : 3,
                 line);
  }
}

void addShares(TextTable &table, const Report &report, const SampleCounts &counts) {
  constexpr size_t mostFunctions = 6;
  constexpr double leastFunction = 0.02, leastRest = 0.05;
  size_t functions = 0;
  std::map<std::string, double> restByModule;
  for (const SampleShare &function : sharesByFunction(report, counts)) {
    const Place &place = *function.place;
    if (++functions > mostFunctions || function.share < leastFunction) {
      restByModule[place.module] += function.share;
      continue;
    }
    const char *nameless = place.module == unwatchedName ? "(not sampled)" : "(no symbol)";
    addShare(table, place.function.empty() ? nameless : withoutFortranModule(place.function), 1,
             function);
    addParts(table, report, counts, place);
  }
  for (const auto &[module, share] : restByModule)
    if (share >= leastRest)
      table.addRow({"(other functions)", 1},
                   {showPercent(share), "", shorten(printable(module), 28)});
}

} // namespace

std::string insideTable(const Tree &tree) {
  const Report &report = tree.report;
  if (isTooShort(report))
    return {};
  constexpr size_t mostSites = 8;
  constexpr int leastPart = 20;
  struct Entry {
    std::string name;
    SampleCounts counts;
  };
  std::map<uint32_t, Entry> sites;
  Sum all = 0;
  for (const Region &region : report.regions)
    if (region.sampled && report.sites[region.site].callsMpi) {
      all += totalOf(region.sampled->counts); // How MPI polls tells its user nothing.
    } else if (region.sampled && !region.sampled->counts.empty()) {
      sites[region.site].name = tree.placedName(region.site);
      addCounts(sites[region.site].counts, region.sampled->counts);
    }
  sites[UINT32_MAX] = {outsideName, report.sampling.outside.counts};
  std::vector<std::pair<Sum, const Entry *>> ranked;
  for (const auto &[site, entry] : sites)
    all += ranked.emplace_back(totalOf(entry.counts), &entry).first;
  std::ranges::sort(ranked, std::greater(), [](const auto &one) { return one.first; });
  ranked.resize(std::min(ranked.size(), mostSites));

  TextTable table{"Inside Self", {{"Share"}, {"Error"}, {"Library", true}}};
  for (const auto &[count, entry] : ranked) {
    const std::vector<SampleShare> shares = sharesByFunction(report, entry->counts);
    if (count * leastPart < all || shares.empty() || !isNews(report, shares.front()))
      continue;
    table.addRow({entry->name}, {"", "", showCountOf(count, "sample", "samples")});
    addShares(table, report, entry->counts);
  }
  return table.render();
}

std::string costTable(const Tree &tree) {
  const Report &report = tree.report;
  if (isTooShort(report))
    return {};
  const auto matters = [&](const Region &region) {
    constexpr Sum leastGrowth = 10'000'000;
    if (!wasWatched(region))
      return false;
    const auto &own = region.sampled->own;
    // Every MPI sleeps, yields and takes some memory.
    if (report.sites[region.site].callsMpi)
      return own.grownBytes >= 10 * leastGrowth;
    const Sum time = own.blockedNanoseconds + own.cpuWaitNanoseconds + own.kernelNanoseconds;
    return (time * 10 >= region.totals.selfNanoseconds &&
            time * 50 >= Sum(report.nanoseconds) * region.totals.threads) ||
           own.grownBytes >= std::max<Sum>(leastGrowth, report.usage.peakBytes.value_or(0) / 20);
  };
  std::vector<char> shown(report.regions.size());
  for (size_t index = shown.size(); index-- > 0;) {
    const Region &region = report.regions[index];
    if ((shown[index] |= matters(region)) && region.parent != noParent)
      shown[region.parent] = true;
  }
  RegionTable table(tree, "System",
                    [&](const Region &region) { return shown[&region - report.regions.data()]; });
  table.addFigures("thread_seconds blocked_seconds cpu_wait_seconds system_seconds grown_bytes");
  return table.render();
}

std::string processTable(const Tree &tree) {
  const Report &report = tree.report;
  if (isTooShort(report))
    return {};
  TextTable table{"By process", {{"Peak memory"}, {"Read"}, {"Written"}, {"CPUs allowed", true}}};
  for (const auto &[member, usage] : report.usage.processes) {
    CpuSet allowed;
    for (const ThreadUsage &thread : usage.busyThreads)
      allowed |= cpusIn(thread.allowedCpus);
    table.addRow({member.rank ? "rank " + std::to_string(*member.rank)
                              : "pid " + std::to_string(member.pid)},
                 {showAmount(usage.peakBytes, "B"), showAmount(usage.bytesRead, "B"),
                  showAmount(usage.bytesWritten, "B"),
                  allowed.any() ? shorten(listOf(allowed), 30) : "-"});
  }
  return table.render();
}

std::string usageLines(const Tree &tree) {
  const Report &report = tree.report;
  if (isTooShort(report))
    return {};
  constexpr size_t mostBuilds = 3;
  const RunUsage &usage = report.usage;
  if (!usage.isKnown)
    return {};
  std::string text =
      '\n' + wrap("Used:  ",
                  fmt::format("{} of memory{}; read {}, wrote {}; waited for a CPU {} of the time",
                              showAmount(usage.peakBytes, "B"),
                              report.ranks > 1 && usage.peakRank
                                  ? fmt::format(" on rank {}, the most of any", *usage.peakRank)
                                  : "",
                              showAmount(usage.bytesRead, "B"), showAmount(usage.bytesWritten, "B"),
                              showPercent(cpuWaitShareOf(report))));
  size_t builds = 0;
  for (const Build &build : usage.builds)
    if (builds++ < mostBuilds)
      text += wrap("Built: ",
                   printable(build.compiler + (build.flags.empty() ? "" : " ") + build.flags));
  if (builds > mostBuilds)
    text += "       and in " + showCountOf(builds - mostBuilds, "more way", "more ways") + '\n';
  return text;
}

} // namespace pragmeter
