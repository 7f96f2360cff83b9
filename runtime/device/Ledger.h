// All that the device sources of a process have reported. It takes no lock, and a copy of it can be
// settled for a snapshot while the original goes on.
#pragma once

#include "runtime/device/Timelines.h"

#include <variant>

namespace pragmeter {

struct Ledger {
  Ledger() { figures.rows.emplace_back(); }

  /// `site` is the index of a site's record.
  Charge region(Charge parent, uint32_t site);
  DeviceIndex device(DeviceApi api, uint32_t number);
  KernelName kernelName(std::string_view name);
  void note(std::string_view text);
  DeviceWork &workOf(Charge charge);

  void add(const KernelRecord &record);
  void add(const TransferRecord &record);
  void add(const FaultRecord &record);
  void add(const HostRecord &record);
  void add(const MetricRecord &record);

  /// Records arrive late, so the latest events stay in full: this many rounds of this many.
  static constexpr size_t roundsKept = 8, eventsPerRound = 65'536;
  bool roundIsFull() const { return events >= eventsPerRound; }
  /// Settles the oldest round. Every thread's steps must have been handed over.
  void endRound(uint64_t now);
  void settle(uint64_t until);

  Timelines timelines;
  size_t events = 0; ///< In this round.
  /// In ticks. Its rows are by Charge, and have no path or account.
  DeviceProfile figures;
  std::vector<uint32_t> siteOfRegion = {0};
  std::vector<std::string> notes;

private:
  using Uncorrelated = std::variant<TransferRecord, FaultRecord, HostRecord>;

  void askWhose(const Question &question, const Uncorrelated &record);
  void book(Charge charge, const TransferRecord &record);
  void book(Charge charge, const FaultRecord &record);
  void book(Charge charge, const HostRecord &record);

  std::map<std::pair<Charge, uint32_t>, Charge> regions;
  std::map<std::string, KernelName, std::less<>> kernelNames;
  std::vector<std::pair<Question, Uncorrelated>> uncorrelated;
  std::deque<uint64_t> roundEnds;
};

} // namespace pragmeter
