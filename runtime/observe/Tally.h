// Sorts a ring's records into spans, and each span into the call path that its mark names.
#pragma once

#include "runtime/observe/Symbols.h"

namespace pragmeter {

struct Tally {
  uint64_t samples = 0;
  AddressCounts addresses;
  SystemCosts costs;
  /// That its page faults stand for, since the process's growth was last dealt out.
  uint64_t touchedBytes = 0;

  void add(const Tally &more);
};

/// By PathNumbers' numbers, or noParent.
using Tallies = std::map<int32_t, Tally>;

class Spans {
public:
  /// The ring starts or goes on, maybe while the thread is off its CPU.
  void resume(uint64_t time) { offSince = {RingRecord::Kind::Resumed, 0, time}; }
  void add(const RingRecord &record, CodeMap &code);
  /// Gives what has been added since the last call to that path.
  void settle(int32_t path);
  /// What the next settle() would give, with a wait that still lasts at `time`.
  Tally openUntil(uint64_t time) const;

  /// Drops every other run of them, and takes half as many from now on.
  void thinGlimpses();
  /// Drops all, and takes no more.
  void dropGlimpses();

  Tally open;
  std::vector<Glimpse> glimpses; ///< The last `openGlimpses` have no path yet.
  size_t openGlimpses = 0;
  Tallies settled;
  uint64_t switches = 0, lostRecords = 0, keptRecords = 0, largestPage = 0;

private:
  void endWait(Tally &tally, uint64_t time) const;

  bool keeps(uint64_t glimpse) const;

  uint64_t glimpsesSeen = 0, thinning = 1;
  /// Of the kind Resumed if nothing has shown yet whether the thread runs.
  std::optional<RingRecord> offSince;
};

} // namespace pragmeter
