#include "report/figures/Catalogue.h"

#include "report/figures/CountedTotals.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"
#include "report/figures/Mpi.h"
#include "report/figures/Roofline.h"
#include "report/figures/Sampled.h"
#include "support/Text.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

using S = const Subject &;
using enum Quantity;

struct Declaration {
  std::string_view name;
  const char *object;
  std::string_view heading, help;
  Quantity quantity;
  Noise noise;
  Amount (*of)(S);
  bool (*appliesTo)(S) = nullptr;
  bool addsUp = false;
  std::string_view key = {};
};

constexpr Noise exact = Noise::Exact, noisy = Noise::Time;
constexpr bool addsUp = true;

Amount count(std::optional<Sum> whole) { return Amount::exactly(whole); }

Amount timed(S s, Amount amount) {
  amount.isEstimate = s.totals.untimedCalls != 0;
  return amount;
}

Amount bounded(bool isLowerBound, Amount amount) {
  amount.isLowerBound = isLowerBound;
  return amount;
}

Amount selfTime(S s) {
  Amount amount = s.totals.selfTime();
  amount.isEstimate = s.region.holdsEstimate;
  return amount;
}

Amount elapsed(S s) {
  return bounded(elapsedIsLowerBound(s.region), timed(s, elapsedTimeOf(s.region)));
}

Amount share(S s) {
  Amount amount = elapsed(s);
  amount.number = ratio(amount.number, s.report.nanoseconds);
  return amount;
}

Amount flops(S s) {
  const Totals &t = s.totals;
  return bounded(flopsArePartial(t),
                 countedPart(t, Op::Fp32) ? count(flopsIn<Sum>(*countsOf(t))) : amountOf(t.flops));
}

Amount bytes(S s) {
  const Totals &t = s.totals;
  return bounded(bytesArePartial(t), countedPart(t, Op::Loaded) ? count(bytesIn<Sum>(*countsOf(t)))
                                                                : amountOf(t.bytes));
}

template <Amount (*work)(S), auto rateOfWork> Amount rate(S s) {
  return bounded(work(s).isLowerBound, timed(s, rateOfWork(s.region, s.totals)));
}

template <Op op> bool isPartial(const Totals &totals) {
  const bool ofBytes = op == Op::Loaded || op == Op::Stored || op == Op::ChasedLoads;
  return ofBytes ? bytesArePartial(totals) : flopsArePartial(totals);
}

template <Op op> Amount partOfWork(S s) {
  return bounded(isPartial<op>(s.totals), count(countedPart(s.totals, op)));
}

template <Op op> Amount operations(S s) {
  return bounded(isPartial<op>(s.totals), count((*countsOf(s.totals))[op]));
}

template <std::optional<double> Imbalance::*part> Amount imbalance(S s) {
  return timed(s, imbalanceOf(s.totals).*part);
}

const RankSpread &spreadOf(S s) { return s.spread ? *s.spread : balanceOf(s.report, s.region); }

template <auto part> Amount ofRanks(S s) {
  const RankSpread &spread = spreadOf(s);
  return spread.ranks ? timed(s, std::optional<double>(std::invoke(part, spread))) : Amount();
}

Amount rankWait(S s) {
  const Region &r = s.region;
  return s.report.measuresMpi && r.spread.ranks
             ? timed(s, std::optional(r.spread.meanNanoseconds() - r.busySpread.meanNanoseconds()))
             : Amount();
}

template <auto part> Amount ofRoof(S s) {
  const std::optional<Roofline> roof = rooflineOf(s.report, s.region);
  return roof ? std::optional((*roof).*part) : std::nullopt;
}

template <typename Part> Amount ofDevice(S s, Part part) {
  if (s.region.device->unwatched)
    return {};
  const WorkSummary work(s.report, s.region.device->all);
  return bounded(missesWork(s.report, work.isLowerBound), part(work));
}

template <Sum SystemCostsOf<Sum>::*cost, bool isEstimate = false> Amount systemCost(S s) {
  if (!wasWatched(s.region))
    return {};
  const Sum amount = s.region.sampled->all.*cost;
  const bool isTime = cost != &SystemCostsOf<Sum>::grownBytes;
  Amount result = count(isTime ? std::min(amount, s.totals.nanoseconds) : amount);
  result.isEstimate = isEstimate && amount != 0;
  return result;
}

template <auto part> Amount ofMessages(S s) {
  const MessageTotals *messages = messagesOf(s.report, s.region);
  return messages ? count(std::invoke(part, *messages)) : Amount();
}

template <double MpiTime::*part> Amount ofMpiTime(S s) {
  const std::optional<MpiTime> time = hasAllRanks(s.report) ? mpiTimeOf(s.region) : std::nullopt;
  return time ? std::optional((*time).*part) : std::nullopt;
}

template <double Factors::*factor> Amount ofEfficiency(S s) {
  const std::optional<Efficiency> efficiency = efficiencyOf(s.report, s.region);
  return efficiency ? std::optional((*efficiency).*factor) : std::nullopt;
}

Amount openmpEfficiency(S s) {
  const std::optional<Factors> part =
      efficiencyOf(s.report, s.region).value_or(Efficiency()).openmp;
  return part ? std::optional(part->parallel) : std::nullopt;
}

bool isParallel(S s) { return s.region.mpi && &s.totals == &s.region.totals; }
bool usesMpi(S s) { return isParallel(s) && s.report.measuresMpi; }
bool hasSystemCosts(S s) { return s.report.sampling.isOn() && &s.totals == &s.region.totals; }
bool standsForRun(S s) { return s.report.usage.isKnown && s.region.depth == 0; }
bool isSampled(S s) { return s.totals.untimedCalls != 0; }
bool isCounted(S s) { return countsOf(s.totals) != nullptr; }
bool hasRanks(S s) { return spreadOf(s).ranks != 0; }
bool usesDevice(S s) { return s.region.device != nullptr; }

// clang-format off
constexpr Declaration declarations[] = {
  {"calls", "", "Calls", "Summed over threads and ranks", Count, exact,
   [](S s) { return count(s.totals.calls); }},
  {"recursive_calls", "", "Recursive", "Calls made inside the region itself", Count, exact,
   [](S s) { return count(s.totals.recursiveCalls); }},
  {"skipped", "", "Skipped", "Calls that skip() left out", Count, exact,
   [](S s) { return count(s.totals.skipped); }},
  {"iterations", "", "Iterations", "Entries into the loop's body", Count, exact,
   [](S s) { return count(s.totals.known(s.totals.iterations)); }},
  {"seconds", "", "Time", "The largest total of any one thread", Duration, noisy,
   [](S s) { return timed(s, s.totals.time()); }},
  {"self_seconds", "", "Self", "Like Time, without nested regions", Duration, noisy, selfTime},
  {"thread_seconds", "", "Summed", "Of all threads together", Duration, noisy,
   [](S s) { return timed(s, s.totals.threadTime()); }, nullptr, addsUp},
  {"busy_seconds", "", "Busy", "Of all threads, outside barriers and MPI", Duration, noisy,
   [](S s) { return timed(s, s.totals.busyTime()); }, nullptr, addsUp},
  {"wait_seconds", "", "Wait", "Of all threads, in barriers and MPI", Duration, noisy,
   [](S s) { return timed(s, s.totals.waitTime()); }, nullptr, addsUp},
  {"mean_seconds", "", "Mean", "Of one call", Duration, noisy,
   [](S s) { return timed(s, s.totals.meanCallTime()); }},
  {"min_seconds", "", "Min", "Of one call", Duration, noisy,
   [](S s) { return count(s.totals.minNanoseconds); }},
  {"max_seconds", "", "Max", "Of one call", Duration, noisy,
   [](S s) { return count(s.totals.maxNanoseconds); }},
  {"share", "region", "Share", "Elapsed time over the length of the longest process", Fraction, noisy, share},
  {"relative_error", nullptr, "Error", "Of a Time that is estimated from a sample", Fraction, noisy,
   [](S s) { return Amount(ratio(s.totals.errorNanoseconds, s.totals.time())); }, isSampled},
  {"ns_per_iteration", "derived", "ns/iter", "Each process's time, summed, over the iterations",
   Plain, noisy, [](S s) { return timed(s, nanosecondsPerIteration(s.region)); }},

  {"thread_count", "imbalance", "Count", "Threads of all ranks that were in the region", Count,
   Noise::Counter, [](S s) { return s.region.pooled ? Amount() : count(s.totals.threads); },
   nullptr, false, "threads"},
  {"elapsed_seconds", "imbalance", "Elapsed", "Time, or more where threads took turns", Duration, noisy, elapsed},
  {"mean_busy_seconds", "imbalance", "Mean busy", "Outside barriers and measured MPI calls",
   Duration, noisy, imbalance<&Imbalance::meanBusy>},
  {"max_busy_seconds", "imbalance", "Max busy", "Of the busiest thread", Duration, noisy,
   imbalance<&Imbalance::maxBusy>},
  {"mean_wait_seconds", "imbalance", "Mean wait", "In barriers and measured MPI calls", Duration,
   noisy, imbalance<&Imbalance::meanWait>},
  {"max_over_mean", "imbalance", "Max/mean", "Of busy time; 1.00 is perfect balance", Plain, noisy,
   imbalance<&Imbalance::maxOverMean>},

  {"rank_count", "ranks", "Count", "Ranks that entered the region", Count, exact,
   [](S s) { return count(spreadOf(s).ranks); }, hasRanks, false, "ranks"},
  {"rank_min_seconds", "ranks", "Min", "Of the fastest rank", Duration, noisy,
   ofRanks<&RankSpread::minNanoseconds>, nullptr, false, "min_seconds"},
  {"rank_mean_seconds", "ranks", "Mean", "Over the ranks", Duration, noisy,
   ofRanks<&RankSpread::meanNanoseconds>, nullptr, false, "mean_seconds"},
  {"rank_max_seconds", "ranks", "Max", "Of the slowest rank", Duration, noisy,
   ofRanks<&RankSpread::maxNanoseconds>, nullptr, false, "max_seconds"},
  {"rank_max_over_mean", "ranks", "Max/mean", "1.00 is perfect balance", Plain, noisy,
   ofRanks<maxOverMeanOf>, nullptr, false, "max_over_mean"},
  {"slowest_rank", "ranks", "Slowest", "The rank that took longest", Rank, noisy,
   [](S s) { return count(spreadOf(s).slowestRank); }, hasRanks},
  {"rank_wait_seconds", nullptr, "Mean wait", "Of a rank, where MPI calls are measured", Duration,
   noisy, rankWait},

  {"messages", nullptr, "Messages", "Sent or received by all ranks, each once", Count, exact,
   ofMessages<&MessageTotals::count>, usesMpi},
  {"bytes_sent", nullptr, "Sent", "In MPI, by all ranks", Bytes, exact,
   ofMessages<&MessageTotals::bytesSent>, usesMpi, addsUp},
  {"bytes_received", nullptr, "Received", "In MPI, by all ranks", Bytes, exact,
   ofMessages<&MessageTotals::bytesReceived>, usesMpi, addsUp},
  {"mpi_wait_seconds", nullptr, "MPI wait", "Of a mean rank, for partners that are late", Duration, noisy,
   ofMpiTime<&MpiTime::waiting>, usesMpi, addsUp},
  {"mpi_transfer_seconds", nullptr, "MPI transfer", "Of a mean rank, for the messages themselves", Duration,
   noisy, ofMpiTime<&MpiTime::transfer>, usesMpi, addsUp},
  {"parallel_efficiency", nullptr, "Parallel", "Load balance times communication", Fraction, noisy,
   ofEfficiency<&Factors::parallel>, isParallel},
  {"load_balance", nullptr, "Load balance", "Mean useful time over the longest", Fraction, noisy,
   ofEfficiency<&Factors::loadBalance>, isParallel},
  {"communication_efficiency", nullptr, "Communication", "The longest useful time over Time", Fraction,
   noisy, ofEfficiency<&Factors::communication>, isParallel},
  {"openmp_efficiency", nullptr, "OpenMP", "The factor of parallel efficiency that threads account for",
   Fraction, noisy, openmpEfficiency, isParallel},

  {"blocked_seconds", "", "Blocked", "Of all threads, in I/O, sleep and locks", Duration, noisy,
   systemCost<&SystemCostsOf<Sum>::blockedNanoseconds>, hasSystemCosts, addsUp},
  {"cpu_wait_seconds", "", "No CPU", "Of all threads, ready to run while their CPU ran something else",
   Duration, noisy, systemCost<&SystemCostsOf<Sum>::cpuWaitNanoseconds>, hasSystemCosts, addsUp},
  {"system_seconds", "", "Kernel", "Of all threads, in system calls and page faults", Duration, noisy,
   systemCost<&SystemCostsOf<Sum>::kernelNanoseconds, true>, hasSystemCosts, addsUp},
  {"grown_bytes", "", "Grown", "By how much it raised the peak resident size of its processes", Bytes,
   Noise::Counter, systemCost<&SystemCostsOf<Sum>::grownBytes, true>, hasSystemCosts, addsUp},
  // Of the whole run. Outermost regions carry them, so that they can be compared and gated.
  {"peak_bytes", nullptr, "Peak memory", "The largest resident size of any process", Bytes, Noise::Counter,
   [](S s) { return count(s.report.usage.peakBytes); }, standsForRun},
  {"bytes_read", nullptr, "Read", "By all processes, in the whole run", Bytes, Noise::Counter,
   [](S s) { return count(s.report.usage.bytesRead); }, standsForRun},
  {"bytes_written", nullptr, "Written", "By all processes, in the whole run", Bytes, Noise::Counter,
   [](S s) { return count(s.report.usage.bytesWritten); }, standsForRun},

  {"flops", "work", "FLOPs", "From flops() clauses, or as counted", Flops, exact, flops, nullptr, addsUp},
  {"bytes", "work", "Bytes", "From bytes() clauses, or as counted", Bytes, exact, bytes, nullptr, addsUp},
  {"flops_fp32", "work", "FP32", "As counted", Flops, exact, partOfWork<Op::Fp32>, nullptr, addsUp},
  {"flops_fp64", "work", "FP64", "As counted", Flops, exact, partOfWork<Op::Fp64>, nullptr, addsUp},
  {"flops_other", "work", "Other FP", "As counted", Flops, exact, partOfWork<Op::FpOther>, isCounted,
   addsUp},
  {"bytes_loaded", "work", "Loaded", "As counted", Bytes, exact, partOfWork<Op::Loaded>, nullptr, addsUp},
  {"bytes_stored", "work", "Stored", "As counted", Bytes, exact, partOfWork<Op::Stored>, nullptr, addsUp},
  // The same five, also where a clause stands in for them.
  {"counted_fp32", nullptr, "FP32", "As counted", Flops, exact, operations<Op::Fp32>, isCounted, addsUp},
  {"counted_fp64", nullptr, "FP64", "As counted", Flops, exact, operations<Op::Fp64>, isCounted, addsUp},
  {"counted_other", nullptr, "Other FP", "As counted", Flops, exact, operations<Op::FpOther>, isCounted, addsUp},
  {"counted_loaded", nullptr, "Loaded", "As counted", Bytes, exact, operations<Op::Loaded>, isCounted, addsUp},
  {"counted_stored", nullptr, "Stored", "As counted", Bytes, exact, operations<Op::Stored>, isCounted, addsUp},
  {"math_calls", "work", "Math calls", "Of the math library", Count, exact,
   operations<Op::MathCalls>, isCounted, addsUp},
  {"chased_loads", "work", "Chased", "Loads that wait for their address", Count, exact,
   operations<Op::ChasedLoads>, isCounted, addsUp},
  {"uncounted_calls", "work", "Uncounted", "Calls of code that was built without --work", Count, exact,
   [](S s) { return count((*countsOf(s.totals))[Op::UncountedCalls]); }, isCounted, addsUp},
  {"vector_share", "work", "Vector", "The vectorised part of its arithmetic", Fraction, exact,
   [](S s) { return Amount(vectorShareOf(s.report, s.totals)); }, isCounted},
  {"vector_bits", "work", "Bits", "The mean width of those vectors", Plain, exact,
   [](S s) { return Amount(vectorBitsOf(s.report, s.totals)); }, isCounted},
  {"flops_per_byte", "roofline", "FLOP/B", "The arithmetic intensity", Plain, exact,
   [](S s) { return Amount(intensityOf(s.totals)); }},
  {"gflops_per_second", "derived", "GFLOP/s", "FLOPs over Time", Plain, noisy, rate<flops, flopRateOf>},
  {"gb_per_second", "derived", "GB/s", "Bytes over Time", Plain, noisy, rate<bytes, byteRateOf>},
  {"roofline_peak", "roofline", "Peak", "Its nearest ceiling, in GB/s or GFLOP/s", Plain, noisy,
   ofRoof<&Roofline::peak>, nullptr, false, "peak"},
  {"roofline_share", "roofline", "Reached", "Its share of the nearest ceiling", Fraction, noisy,
   [](S s) { return timed(s, ofRoof<&Roofline::share>(s)); }, nullptr, false, "share"},

  {"launches", nullptr, "Launches", "Kernels that it started", Count, exact,
   [](S s) { return ofDevice(s, [](auto &w) { return count(w.kernels.launches.count); }); },
   usesDevice, addsUp},
  {"transfers", nullptr, "Transfers", "Copies, memsets and migrations", Count, exact,
   [](S s) { return ofDevice(s, [](auto &w) { return count(w.transfers.copies.count); }); },
   usesDevice, addsUp},
  {"bytes_to_device", nullptr, "To GPU", "From the host", Bytes, exact,
   [](S s) { return ofDevice(s, [](auto &w) { return count(w.toDevice.bytes); }); }, usesDevice, addsUp},
  {"bytes_from_device", nullptr, "From GPU", "To the host", Bytes, exact,
   [](S s) { return ofDevice(s, [](auto &w) { return count(w.fromDevice.bytes); }); }, usesDevice, addsUp},
  {"kernel_seconds", nullptr, "On GPU", "Of the kernels that it started, whenever they ran", Duration,
   noisy, [](S s) { return ofDevice(s, [](auto &w) { return Amount(w.kernels.launches.knownTime()); }); },
   usesDevice, addsUp},
  {"transfer_seconds", nullptr, "Copies", "Of the transfers that it started, whenever they ran", Duration,
   noisy, [](S s) { return ofDevice(s, [](auto &w) { return Amount(w.transfers.copies.knownTime()); }); },
   usesDevice, addsUp},
  {"gpu_utilisation", "device", "Busy", "Kernels over Time", Fraction, noisy,
   [](S s) { return timed(s, utilisationOf(s.region)); }, usesDevice, false, "utilisation"},
  {"resident_seconds", "device", "Resident", "Its estimated time if the data stayed on the GPU", Duration,
   noisy, [](S s) { return Amount(residentTimeOf(s.report, s.region)); }, usesDevice},
};
// clang-format on

FigureEntry entryOf(const Declaration &d) {
  FigureEntry entry{std::string(d.name), d.object,   d.key,   std::string(d.heading),
                    std::string(d.help), d.quantity, d.noise, d.of};
  entry.appliesTo = d.appliesTo ? d.appliesTo : entry.appliesTo;
  entry.addsUp = d.addsUp;
  return entry;
}

FigureEntry entryOf(const AccountLine &line) {
  const auto of = [&line](S s) {
    const TimeAccount *account = accountOf(s.region);
    return account ? count(line.of(*account)) : Amount();
  };
  const std::string name = "account_" + std::string(line.key) + "_seconds";
  return {name,     "account", line.key, std::string(line.heading), "A part of Time",
          Duration, noisy,     of};
}

FigureEntry entryOf(const Event &event, size_t index) {
  const std::string_view unit = conversionOf(event).unit;
  const std::string help =
      (unit.empty() && !event.unit.empty() ? "In " + printable(event.unit) + ": " : "The event, ") +
      std::string(describeEvent(event));
  // Energy, and all else that a whole node counts, varies with the time that a region takes.
  const Noise noise = unit == "ns" || event.scope == EventScope::Node ? noisy : Noise::Counter;
  const auto of = [index](S s) { return count(s.totals.counter(index)); };
  FigureEntry entry{event.name, "counters", {}, printable(event.name), help, Count, noise, of};
  entry.addsUp = !event.isGauge();
  entry.event = &event;
  return entry;
}

FigureEntry entryOf(const Metric &metric) {
  const Quantity quantity = metric.kind == Metric::Kind::Fraction ? Fraction : Plain;
  const Noise noise = metric.kind == Metric::Kind::Rate ? noisy : Noise::Counter;
  const auto of = [metric](S s) { return Amount(metric.of(s.region)); };
  const std::string name(metric.key), heading(metric.heading);
  return {name, "derived", {}, heading, "Derived from counters", quantity, noise, of};
}

} // namespace

Amount Amount::exactly(std::optional<Sum> whole) {
  Amount amount(whole ? std::optional(double(*whole)) : std::nullopt);
  amount.whole = whole;
  return amount;
}

std::string FigureEntry::show(const Subject &subject) const {
  if (!appliesTo(subject))
    return {};
  const Amount amount = of(subject);
  if (!amount.number)
    return showNumber({});
  const std::string marks =
      std::string(amount.isLowerBound ? ">" : "") + (amount.isEstimate ? "~" : "");
  switch (quantity) {
  case Count:
    return marks + (event ? showCounter(*event, amount.whole) : showCount(amount.whole));
  case Duration:
    return marks + showDuration(amount.number);
  case Fraction:
    return amount.isLowerBound && *amount.number < 0.001 ? marks + "0%"
                                                         : marks + showPercent(amount.number);
  case Flops:
  case Bytes:
    return marks + showAmount(amount.number, quantity == Flops ? "FLOP" : "B");
  case Rank:
    return "rank " + std::to_string(uint64_t(*amount.number));
  case Plain:
    break;
  }
  return marks + showNumber(amount.number);
}

Catalogue::Catalogue(const Report &report) {
  for (const Declaration &declaration : declarations)
    entries.emplace_back(entryOf(declaration)).family = declaration.name;
  for (const AccountLine &line : accountLines)
    entries.emplace_back(entryOf(line)).family = "account";
  for (size_t index = 0; index < report.events.size(); ++index)
    entries.emplace_back(entryOf(report.events[index], index)).family = "events";
  for (const Metric &metric : counterMetrics(report))
    entries.emplace_back(entryOf(metric)).family = "derived";
}

std::vector<const FigureEntry *> Catalogue::named(std::string_view names) const {
  std::vector<const FigureEntry *> found;
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    for (const FigureEntry &entry : entries)
      if (entry.family == name)
        found.push_back(&entry);
    names.remove_prefix(std::min(name.size() + 1, names.size()));
  }
  return found;
}

} // namespace pragmeter
