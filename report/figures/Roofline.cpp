#include "report/figures/Roofline.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/Metrics.h"
#include "report/figures/Notes.h"

#include <algorithm>

namespace pragmeter {
namespace {

/// Ceilings are measured too, so a region can pass one by a little.
constexpr double leeway = 1.1;

bool hasAllItsWork(const Region &region) {
  const Totals &totals = region.totals;
  return rateOf(region, amountOf(totals.flops)) && rateOf(region, amountOf(totals.bytes)) &&
         !flopsArePartial(totals) && !bytesArePartial(totals) && !region.device &&
         totals.flops.amount + totals.bytes.amount > 0;
}

} // namespace

std::optional<Ceilings> ceilingsOf(const Report &report, const Region &region) {
  if (!report.peaks || region.pooled)
    return std::nullopt;
  // Threads that took turns had fewer cores at a time.
  const double threads = double(region.totals.threads) *
                         ratio(region.totals.time(), elapsedTimeOf(region)).value_or(1);
  const auto scaled = [&](Peak peak) {
    return std::min(std::max(threads, 1.0) * peak.oneCore, double(report.hosts) * peak.allCores);
  };
  const Peaks &peaks = *report.peaks;
  const double single =
      ratio(countedPart(region.totals, Op::Fp32), amountOf(region.totals.flops)).value_or(0);
  Ceilings ceilings;
  if (threads == 0 || report.hosts == 0)
    return std::nullopt;
  ceilings.compute = 1 / (single / scaled(peaks.fp32) + (1 - single) / scaled(peaks.fp64));
  for (const Level level : valuesOf<Level>())
    ceilings.bandwidth[level] = scaled(peaks.bandwidth[level]);
  return ceilings;
}

std::optional<double> intensityOf(const Totals &totals) {
  if (flopsArePartial(totals) || bytesArePartial(totals))
    return std::nullopt;
  return ratio(amountOf(totals.flops), amountOf(totals.bytes));
}

std::optional<Roofline> rooflineOf(const Report &report, const Region &region) {
  const std::optional<Ceilings> ceilings = ceilingsOf(report, region);
  if (!ceilings || !hasAllItsWork(region))
    return std::nullopt;
  const double flopRate = rateOf(region, region.totals.flops.amount).value_or(0);
  const double byteRate = rateOf(region, region.totals.bytes.amount).value_or(0);
  std::optional<Roofline> nearest;
  for (const Level level : valuesOf<Level>())
    if (const double peak = ceilings->bandwidth[level];
        peak > 0 && (!nearest || (byteRate <= leeway * peak && peak < nearest->peak)))
      nearest = {level, peak, byteRate / peak};
  const Roofline compute{std::nullopt, ceilings->compute, flopRate / ceilings->compute};
  const Roofline roof = nearest && nearest->share > compute.share ? *nearest : compute;
  return roof.share <= impossibleShare ? std::optional(roof) : std::nullopt;
}

void noteRoofline(Report &report) {
  if (!anyRegion(report, hasAllItsWork))
    return;
  noteRegions(
      report, "there is no roofline for",
      ": it seems to outrun the machine, so its work is overstated or the ceilings are too low",
      [&](const Region &r) {
        return hasAllItsWork(r) && ceilingsOf(report, r) && !rooflineOf(report, r);
      });
  if (report.peaks && !report.machine.empty() && report.peaks->machine != report.machine)
    report.notes.push_back("the ceilings are those of another kind of machine, " +
                           report.peaks->machine);
  if (report.mixesMachines)
    report.notes.emplace_back("there is no roofline, because the processes ran on different kinds "
                              "of machine");
  else if (!report.peaks)
    report.notes.emplace_back("for a roofline, run 'pragmeter peaks' once on this kind of machine");
  else
    report.notes.emplace_back("the roofline's bytes are what the cores loaded and stored, from "
                              "whichever cache held them; they are not DRAM traffic");
}

} // namespace pragmeter
