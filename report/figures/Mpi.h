// Messages, partners, and what the time in MPI went on.
#pragma once

#include "profile/Messages.h"
#include "report/figures/Efficiency.h"

#include <deque>

namespace pragmeter {

struct MessageTotals {
  Sum sent = 0, received = 0;
  Sum bytesSent = 0, bytesReceived = 0;
  bool isKnown = true;

  /// A message whose two ends are both here counts once.
  Sum count() const { return std::max(sent, received); }
  void add(const MessageTotals &more) {
    sent += more.sent;
    received += more.received;
    bytesSent += more.bytesSent;
    bytesReceived += more.bytesReceived;
    isKnown &= more.isKnown;
  }
};

/// An MPI site's calls that each moved about as many bytes.
struct SizeTotals {
  Sum calls = 0;
  Sum bytes = 0;
  Sum nanoseconds = 0;
  // Of one call, on the rank where that is least.
  double promptNanoseconds = 0; ///< When it did not have to wait.
  double meanNanoseconds = 0;

  void add(const SizeTotals &more) {
    promptNanoseconds =
        calls ? std::min(promptNanoseconds, more.promptNanoseconds) : more.promptNanoseconds;
    meanNanoseconds =
        calls ? std::min(meanNanoseconds, more.meanNanoseconds) : more.meanNanoseconds;
    calls += more.calls;
    bytes += more.bytes;
    nanoseconds += more.nanoseconds;
  }
};

/// The least and the most bytes of a class of sizeClassOf().
constexpr std::pair<uint64_t, uint64_t> boundsOf(uint32_t sizeClass) {
  const uint64_t least = sizeClass ? uint64_t{1} << (sizeClass - 1) : 0;
  return {least, least ? least - 1 + least : 0};
}

/// In nanoseconds.
struct MpiTime {
  double startup = 0; ///< MPI_Init and MPI_Finalize.
  double waiting = 0;
  double transfer = 0;
  double other = 0; ///< Files, bookkeeping, and what cannot be told apart.

  double total() const { return startup + waiting + transfer + other; }
  void add(const MpiTime &more, double factor = 1) {
    startup += more.startup * factor;
    waiting += more.waiting * factor;
    transfer += more.transfer * factor;
    other += more.other * factor;
  }
};

/// Every region of a run that has MPI calls or teams has one.
struct RegionMpi {
  UsefulTime useful;
  Sum ownNanoseconds = 0; ///< Without nested regions: of one thread of each process, summed.
  MpiTime time;           ///< With nested regions: the mean over all ranks of the report.
  MessageTotals messages; ///< With nested regions.

  // Of an MPI call itself.
  MpiKind kind = MpiKind::Other;
  std::map<uint32_t, SizeTotals> sizes; ///< By class.
  SizeTotals unsized;                   ///< Calls whose bytes are unknown.
  std::optional<uint32_t> siteBefore;   ///< Of the region that ran last before it.

  /// For another path of the same site. Efficiencies do not add up, so the sum has none.
  void addPath(const RegionMpi &more);
};

/// Point-to-point messages, by rank in MPI_COMM_WORLD.
struct PartnerTotals {
  uint32_t from = 0, to = 0;
  uint64_t count = 0, bytes = 0;
};

/// Of a run that has MPI calls or teams.
struct RunMpi {
  UsefulTime useful;
  MpiTime time;                       ///< The mean over its ranks.
  bool countsMessages = false;        ///< Every process that called MPI did.
  bool missesCalls = false;           ///< Some are known to have gone unseen.
  std::deque<PartnerTotals> partners; ///< By `from`, and then by `to`.
};

/// "allreduce", for a site named "MPI_Allreduce at solve.c:12".
std::string mpiFunctionOf(const Site &site);
/// For calls that only --auto=mpi saw.
MpiKind guessKind(std::string_view function);
/// Whether it returns without waiting for any other rank, as MPI_Isend does.
bool onlyStarts(MpiKind kind, std::string_view function);
/// Whether no rank can leave it before all have come.
bool holdsAllRanks(MpiKind kind, std::string_view function);

/// Of an MPI site's calls that were still open when their processes ended, summed.
double unreturnedTimeOf(const Region &region);

/// Fills in every MpiTime. The regions' parents must come before them.
void divideMpiTime(Report &report);

/// A rank's mean time in MPI. Empty if no MPI call was measured.
inline std::optional<MpiTime> mpiTimeOf(const Report &report) {
  return report.mpi && report.measuresMpi ? std::optional(report.mpi->time) : std::nullopt;
}

/// Likewise, in a region that holds MPI calls or is one.
inline std::optional<MpiTime> mpiTimeOf(const Region &region) {
  return region.mpi && region.mpi->time.total() > 0 ? std::optional(region.mpi->time)
                                                    : std::nullopt;
}

/// Null unless messages were counted.
inline const std::deque<PartnerTotals> *partnersOf(const Report &report) {
  return report.mpi && report.mpi->countsMessages ? &report.mpi->partners : nullptr;
}
inline const MessageTotals *messagesOf(const Report &report, const Region &region) {
  return partnersOf(report) && region.mpi && region.mpi->messages.isKnown ? &region.mpi->messages
                                                                          : nullptr;
}

} // namespace pragmeter
