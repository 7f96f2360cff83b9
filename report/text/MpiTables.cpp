#include "report/text/MpiTables.h"

#include "report/figures/Mpi.h"
#include "report/text/RegionTable.h"
#include "report/text/SiteNames.h"
#include "report/text/TableReport.h"
#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

/// Each table is of what takes most time or bytes. JSON has the rest.
constexpr size_t mostLines = 12;

std::string leftOut(size_t all, std::string_view one, std::string_view many) {
  return all > mostLines ? "and " + showCountOf(all - mostLines, one, many) + '\n' : "";
}

std::string showBytes(Sum bytes) { return showAmount(double(bytes), "B"); }

std::string efficiencyTable(const Report &report) {
  TableOf<Efficiency> table("Efficiency");
  const std::vector<std::string> names = placedNames(report.sites);
  bool isHybrid = false;
  const auto add = [&](Label label, const std::optional<Efficiency> &efficiency) {
    // A mere wrapper of an MPI call says nothing.
    constexpr double leastUseful = 0.01;
    if (!efficiency || (!table.labels.empty() && efficiency->communication < leastUseful))
      return false;
    table.addLine(std::move(label), efficiency);
    isHybrid |= efficiency->mpi && efficiency->openmp;
    return true;
  };
  add({"The run"}, efficiencyOf(report));
  constexpr double leastShare = 0.03;
  std::vector<uint32_t> depthInside(report.regions.size());
  for (size_t index = 0; index < report.regions.size(); ++index) {
    const Region &region = report.regions[index];
    const uint32_t depth = region.parent == noParent ? 0 : depthInside[region.parent];
    const bool isShown = region.totals.time() >= leastShare * double(report.nanoseconds) &&
                         add({names[region.site], depth}, efficiencyOf(report, region));
    depthInside[index] = depth + isShown;
  }
  table.add("Parallel", [](const Efficiency &one) { return showPercent(one.parallel); });
  table.add("Load balance", [](const Efficiency &one) { return showPercent(one.loadBalance); });
  table.add("Communication", [](const Efficiency &one) { return showPercent(one.communication); });
  if (isHybrid)
    for (const auto &[heading, part] :
         {std::pair("MPI", &Efficiency::mpi), std::pair("OpenMP", &Efficiency::openmp)})
      table.add(heading, [part](const Efficiency &one) {
        return showPercent(one.*part ? std::optional((one.*part)->parallel) : std::nullopt);
      });
  return table.render();
}

std::string timeLine(const Report &report) {
  const std::optional<MpiTime> time = mpiTimeOf(report);
  if (!time)
    return {};
  std::string parts;
  for (const auto &[part, name] : {std::pair(time->waiting, "waiting"),
                                   {time->transfer, "transfer"},
                                   {time->startup, "start-up and shut-down"},
                                   {time->other, "other"}})
    if (part > 0)
      parts += fmt::format("{} {} {}", parts.empty() ? ":" : ",", showDuration(part), name);
  return '\n' + wrap("", "A rank spends " + showDuration(time->total()) + " in MPI" + parts + '.');
}

/// An MPI site, over all its call paths.
struct Call {
  const Site *site = nullptr;
  Sum calls = 0;
  RegionMpi mpi;
};

std::vector<Call> callsOf(const Report &report) {
  std::vector<Call> calls(report.sites.size());
  for (const Region &region : report.regions)
    if (const Site &site = report.sites[region.site]; site.callsMpi && region.mpi) {
      calls[region.site].site = &site;
      calls[region.site].calls += region.totals.calls;
      calls[region.site].mpi.addPath(*region.mpi);
    }
  std::erase_if(calls, [](const Call &call) { return !call.site; });
  std::ranges::sort(calls, {},
                    [](const Call &call) { return std::pair(-call.mpi.time.total(), call.site); });
  return calls;
}

std::string callTable(const Report &report, std::span<const Call> calls) {
  TextTable table{"MPI call",
                  {{"Calls"}, {"Mean rank"}, {"Waiting"}, {"Transfer"}, {"Sent"}, {"Received"}}};
  for (const Call &call : calls) {
    const MpiTime &time = call.mpi.time;
    const MessageTotals &messages = call.mpi.messages;
    const auto share = [&](double part) {
      return part > 0 ? showPercent(part / time.total()) : time.other > 0 ? "-" : "";
    };
    const auto bytes = [&](Sum count) {
      return !partnersOf(report) || !messages.isKnown ? "-" : count ? showBytes(count) : "";
    };
    table.addRow({printable(call.site->name)},
                 {showCount(call.calls), showDuration(time.total()), share(time.waiting),
                  share(time.transfer), bytes(messages.bytesSent), bytes(messages.bytesReceived)});
  }
  return table.render();
}

std::string sizeTable(std::span<const Call> calls) {
  TextTable table{"Bytes of a call", {{"Calls"}, {"Bytes"}, {"Mean call"}, {"Prompt call"}}};
  for (const Call &call : calls) {
    if (std::ranges::all_of(call.mpi.sizes, [](auto &entry) { return entry.first == 0; }))
      continue;
    table.addRow({printable(call.site->name)}, std::vector<std::string>(table.columns.size()));
    for (const auto &[sizeClass, size] : call.mpi.sizes) {
      const auto [least, most] = boundsOf(sizeClass);
      table.addRow({showCount(least) + (least == most ? "" : " to " + showCount(most)), 1},
                   {showCount(size.calls), showBytes(size.bytes),
                    showDuration(ratio(size.nanoseconds, size.calls)),
                    showDuration(size.promptNanoseconds)});
    }
  }
  return table.render();
}

std::string partnerTable(const std::deque<PartnerTotals> &partners) {
  std::vector<PartnerTotals> largest(std::min(partners.size(), mostLines));
  const auto order = [](const PartnerTotals &one) {
    return std::tuple(~one.bytes, ~one.count, one.from, one.to);
  };
  std::ranges::partial_sort_copy(partners, largest, {}, order, order);
  TextTable table{"Partners", {{"Messages"}, {"Bytes"}, {"Mean size"}}};
  for (const PartnerTotals &pair : largest)
    table.addRow({fmt::format("rank {} to rank {}", pair.from, pair.to)},
                 {showCount(pair.count), showBytes(pair.bytes),
                  showAmount(ratio(pair.bytes, pair.count), "B")});
  return table.render() + leftOut(partners.size(), "smaller pair", "smaller pairs");
}

} // namespace

std::string mpiReport(const Report &report) {
  const std::vector<Call> calls = callsOf(report);
  const std::span<const Call> longest(calls.data(), std::min(calls.size(), mostLines));
  std::string text = efficiencyTable(report) + timeLine(report) + callTable(report, longest) +
                     leftOut(calls.size(), "shorter site", "shorter sites") + sizeTable(longest);
  if (const std::deque<PartnerTotals> *partners = partnersOf(report))
    text += partnerTable(*partners);
  if (text.empty())
    text = "\nThis run has no measured MPI call, and no OpenMP team inside a region.\n";
  const std::string notes = noteLines(report.notes);
  return headline(report) + text + (notes.empty() || notes.starts_with('\n') ? "" : "\n") + notes;
}

} // namespace pragmeter
