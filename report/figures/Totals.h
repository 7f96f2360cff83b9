// Adds up the rows of one call path, keeping track of what was not measured.
#pragma once

#include "profile/Fields.h"
#include "profile/Profile.h"
#include "support/Sum.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

namespace pragmeter {

/// False for a row that was only ever skipped: it has no figures, and spoils no sum.
inline bool isMeasured(const Row &row) {
  return row.calls != 0 || row.nanoseconds != 0 || row.iterations.value_or(0) != 0 ||
         row.timeUnknown != 0;
}

/// The index in `items` that `key` stands for. `item` is appended if the key is new.
uint32_t intern(auto &indices, const auto &key, auto &items, const auto &item) {
  const auto [entry, isNew] = indices.try_emplace(key, items.size());
  if (isNew)
    items.push_back(item);
  return entry->second;
}

inline uint64_t longestOf(const Thread &thread, const Row &row) {
  return thread.pooled ? row.longestNanoseconds : row.nanoseconds;
}

/// Counted work, in which a clause stands in for the region that it is on.
struct WorkTotal {
  double amount = 0;
  bool usesClause = false;
  bool partial = false; ///< Some code was not counted.

  void add(const WorkTotal &part) {
    amount += part.amount;
    usesClause |= part.usesClause;
    partial |= part.partial;
  }
};

struct CountedTotals {
  PerValue<Op, Sum> ops{};
  uint64_t rows = 0;
  bool builtWithout = false; ///< The region's own code is not counted.
  bool onOneThread = false;  ///< So its tasks may have run outside it.
  WorkTotal flops, bytes;

  void addAmounts(const CountedTotals &part) {
    for (const Op op : valuesOf<Op>())
      ops[op] += part.ops[op];
    flops.add(part.flops);
    bytes.add(part.bytes);
  }
};

/// How much of a region the flops() clauses, or the bytes() clauses, in it speak for.
struct Coverage {
  double nanoseconds = 0; ///< Of busy time, over all threads.
  bool isDenied = false;  ///< It counts as partial whatever the times say.
};

struct Totals {
  // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define PRAGMETER_ROW_FIELD(type, member, first, place, key, way) field::way::Total<type> member{};
#include "profile/RowFields.inc"

  Sum threads = 0;
  uint64_t rows = 0;         ///< Measured rows: how many parts a known PartialSum has.
  Sum callerNanoseconds = 0; ///< Without the workers that only served in a team.
  uint64_t longestBusyNanoseconds = 0;
  bool longestBusyIsKnown = true;
  bool timeIsImpossible = false;    ///< A row claims more time than its thread had.
  bool selfIsUnknown = false;       ///< A region directly inside it has lost its time.
  std::vector<PartialSum> counters; ///< By Report::events, which may be longer.
  bool declaresFlops = false;       ///< Apart from the regions inside it.
  bool declaresBytes = false;
  Coverage flopsCoverage, bytesCoverage;
  std::unique_ptr<CountedTotals> counted;

  /// All but the counters, which CounterMerger adds.
  void add(const Process &process, const Thread &thread, const Row &row);

  std::optional<Sum> known(const PartialSum &partial) const;
  bool isPartlyKnown(const PartialSum &partial) const {
    return partial.parts != 0 && partial.parts != rows;
  }
  std::optional<Sum> counter(size_t event) const;

  bool lostItsTime() const { return timeUnknown || timeIsImpossible; }

  // In nanoseconds, and empty where nothing was timed, or the time is lost.
  std::optional<double> time() const { return ifTimed(longestNanoseconds); }
  std::optional<double> selfTime() const {
    return selfIsUnknown ? std::nullopt : ifTimed(longestSelfNanoseconds);
  }
  std::optional<double> threadTime() const { return ifTimed(nanoseconds); }
  std::optional<double> meanCallTime() const;
  std::optional<double> waitTime() const;
  std::optional<double> busyTime() const;
  std::optional<double> longestBusyTime() const;

private:
  std::optional<double> ifTimed(Sum time) const;
};

} // namespace pragmeter
