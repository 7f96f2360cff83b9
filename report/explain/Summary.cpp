#include "report/explain/Summary.h"

#include "report/explain/Flags.h"
#include "report/explain/Own.h"
#include "report/figures/Metrics.h"
#include "report/figures/Mpi.h"
#include "report/figures/Sampled.h"
#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

using Times = std::map<std::string_view, double>;

/// Divides the time of the site's leading threads as that of all its threads divides.
void addParts(const Report &report, const Hotspot &hotspot, Times &times) {
  const Own own(report, hotspot);
  const double time = own.leadingTime;
  if (report.sites[hotspot.site].callsMpi) {
    times[mpiFunctionOf(report.sites[hotspot.site]).starts_with("file_") ? "I/O and sleep"
                                                                         : "MPI"] += time;
    return;
  }
  std::map<Owner, double> owners = own.runningByOwner();
  const double libraries = time * owners[Owner::Library],
               measuring = time * owners[Owner::Pragmeter], spinning = time * owners[Owner::OpenMp];
  const double computing =
      std::max(time * own.runningShare() - libraries - measuring - spinning, 0.0);
  const bool usesDevice = hotspot.paths[0]->device && !hotspot.paths[0]->device->own.empty();
  times[usesDevice ? "GPU" : "libraries"] += libraries;
  times["measuring"] += measuring;
  times["serial code"] += computing * own.serialShare;
  times["computing"] += computing * (1 - own.serialShare);
  times["waiting"] += spinning + time * own.waitShare();
  times["no CPU"] += time * own.cpuWaitShare();
  if (!own.awaitsThreads) // Their own regions tell what that time went on.
    times[usesDevice ? "GPU" : "I/O and sleep"] += time * own.blockedShare();
  times["kernel"] += time * own.kernelShare();
}

/// By the number of calls.
double measuringShareOf(const Report &report) {
  double cost = 0, time = 0;
  for (const Region &region : report.regions)
    if (region.parent == noParent) {
      cost += region.costNanoseconds;
      time += region.totals.threadTime().value_or(0);
    }
  return time > 0 ? std::min(cost / time, 1.0) : 0;
}

std::vector<Summary::Part> partsOf(const Report &report, std::span<const Hotspot> hotspots) {
  // Without samples, sleep would pass for computing.
  if (!report.sampling.isOn() || report.nanoseconds < 50'000'000)
    return {};
  Times times;
  for (const Hotspot &hotspot : hotspots)
    addParts(report, hotspot, times);
  double total = 0;
  for (const auto &[name, time] : times)
    total += time;
  // Samples cannot tell the instructions that count untimed calls from the program's own.
  if (const double inlined =
          std::min(total * measuringShareOf(report) - times["measuring"], times["computing"]);
      inlined > total / 100) {
    times["measuring"] += inlined;
    times["computing"] -= inlined;
  }
  const double whole = double(report.nanoseconds) * double(std::max<uint64_t>(report.ranks, 1));
  times["outside regions"] = std::max(whole - total, 0.0);
  std::vector<Summary::Part> parts;
  for (const auto &[name, time] : times)
    if (time > 0)
      parts.push_back({name, time / std::max(total, whole)});
  std::ranges::sort(parts, {},
                    [](const Summary::Part &part) { return std::pair(-part.share, part.name); });
  return parts;
}

void addParallelFacts(const Report &report, std::vector<Summary::Line> &facts) {
  const MpiTime time = hasAllRanks(report) ? mpiTimeOf(report).value_or(MpiTime()) : MpiTime();
  std::string parts;
  for (const auto &[name, part] : {std::pair("waiting", time.waiting),
                                   {"transfer", time.transfer},
                                   {"start-up", time.startup},
                                   {"files and other calls", time.other}})
    if (part >= 0.005 * double(report.nanoseconds) && part > 0)
      parts += fmt::format("{}{} {}", parts.empty() ? "" : ", ", name, showDuration(part));
  if (!parts.empty())
    facts.push_back({"MPI", parts + (report.ranks > 1 ? ", in the mean" : "")});
  if (const std::string text = efficiencyText(report); !text.empty())
    facts.push_back({"Efficiency", text});
}

/// Clang spells -march=native out in dozens of features that the processor lacks.
std::string mainFlagsOf(const Build &build) {
  std::string flags;
  for (size_t at = 0, end = 0; at < build.flags.size(); at = end + 1) {
    end = std::min(build.flags.find(' ', at), build.flags.size());
    if (const std::string flag = build.flags.substr(at, end - at);
        !flag.starts_with("-mno-") && flag != "-mtune=generic")
      flags += ' ' + flag;
  }
  return flags;
}

std::vector<Summary::Line> factsOf(const Report &report) {
  std::vector<Summary::Line> facts;
  addParallelFacts(report, facts);
  const RunUsage &usage = report.usage;
  if (usage.peakBytes) {
    std::string text = showAmount(usage.peakBytes, "B") + " at its peak";
    if (report.ranks > 1 && usage.peakRank)
      text += fmt::format(" on rank {}, the most of any", *usage.peakRank);
    if (constexpr Sum little = 1'000'000; std::max(usage.bytesRead, usage.bytesWritten) >= little)
      text += fmt::format("; read {}, wrote {}", showAmount(usage.bytesRead, "B"),
                          showAmount(usage.bytesWritten, "B"));
    facts.push_back({"Memory", text});
  }
  if (const size_t builds = usage.builds.size()) {
    const Build &first = *usage.builds.begin();
    facts.push_back(
        {"Built",
         first.compiler + mainFlagsOf(first) +
             (builds > 1 ? ", and in " + showCountOf(builds - 1, "more way", "more ways") : "")});
  }
  return facts;
}

std::vector<std::string> spoilersOf(const Report &report) {
  std::vector<std::string> spoilers;
  if (const std::optional<Misplacement> &found = report.usage.misplacement)
    spoilers.push_back(found->text + "; " + found->remedy);
  else if (const std::optional<double> waited = cpuWaitShareOf(report);
           waited >= 0.2 && !isTooShort(report))
    spoilers.push_back("it waited for a CPU " + showPercent(waited) +
                       " of the time that it could run, so it shared its cores");
  const std::set<Build> &builds = report.usage.builds;
  if (const size_t slow = std::ranges::count_if(builds, isUnoptimised))
    spoilers.push_back(
        fmt::format("{} was built without optimisation (-O0), so the times say little "
                    "of an optimised build",
                    slow == builds.size() ? "it" : "some of it"));
  for (const char *flag : {"-fsanitize", "-fcheck=", "-fbounds-check", "--coverage",
                           "-fprofile-arcs", "-fprofile-generate", "-pg"})
    if (std::ranges::any_of(builds, [&](const Build &build) { return hasFlag(build, flag); }))
      spoilers.push_back(fmt::format("it was built with {}, whose work is in the times", flag));
  if (const double share = measuringShareOf(report); share > 0.1)
    spoilers.push_back(
        "measuring took about " + showPercent(share) +
        " of the time; 'pragmeter report --suggest-filter' leaves out the smallest regions");
  return spoilers;
}

/// One change may serve several sites.
std::vector<Summary::Change> changesOf(const Report &report, std::span<const Hotspot> hotspots) {
  constexpr size_t mostChanges = 3;
  constexpr double leastGain = 0.01;
  const bool ranksWait = std::ranges::any_of(hotspots, [&](const Hotspot &one) {
    return one.explanation && one.explanation->limit == Limit::MpiWait && matters(report, one);
  });
  std::vector<Summary::Change> changes;
  for (const Hotspot &hotspot : hotspots) {
    if (!hotspot.explanation || hotspot.explanation->advice.empty() ||
        hotspot.explanation->gain <= 0)
      continue;
    // The MPI call in which the others wait speaks for it.
    if (ranksWait && hotspot.explanation->limit == Limit::Imbalance && !hotspot.paths[0]->threaded)
      continue;
    const std::string &advice = hotspot.explanation->advice[0];
    auto change = std::ranges::find(changes, advice, &Summary::Change::advice);
    if (change == changes.end())
      change = changes.insert(change, {{}, advice, 0});
    change->hotspots.push_back(&hotspot);
    change->gain = std::min(
        change->gain + hotspot.explanation->gain *
                           ratio(hotspot.weightNanoseconds, report.nanoseconds).value_or(0),
        1.0);
  }
  std::erase_if(changes, [](const Summary::Change &change) { return change.gain < leastGain; });
  std::ranges::sort(changes, {}, [](const Summary::Change &one) {
    return std::pair(-one.gain, one.hotspots[0]);
  });
  changes.resize(std::min(changes.size(), mostChanges));
  return changes;
}

} // namespace

std::string efficiencyText(const Report &report) {
  const std::optional<Efficiency> efficiency = efficiencyOf(report);
  if (!efficiency || report.threads < 2)
    return {};
  std::string text =
      fmt::format("{} = load balance {} x communication {}", showPercent(efficiency->parallel),
                  showPercent(efficiency->loadBalance), showPercent(efficiency->communication));
  if (efficiency->mpi && efficiency->openmp)
    text += fmt::format("; MPI {}, OpenMP {}", showPercent(efficiency->mpi->parallel),
                        showPercent(efficiency->openmp->parallel));
  return text;
}

Summary summaryOf(const Report &report, std::span<const Hotspot> hotspots) {
  return {partsOf(report, hotspots), factsOf(report), spoilersOf(report),
          changesOf(report, hotspots)};
}

} // namespace pragmeter
