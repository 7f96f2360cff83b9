// From a thread's tree of ticks to the rows of a profile.
#pragma once

#include "runtime/snapshot/Subject.h"

namespace pragmeter {

/// The call paths of all threads, and the sum of those that are not kept apart.
class RowCollector {
public:
  /// Starts from the pool on the subject's board.
  explicit RowCollector(Subject &subject);

  /// Whether the pool holds the thread already.
  bool holds(const ThreadState &thread) const;
  /// Safe while the thread runs. Open regions count up to now.
  Thread rowsOf(const ThreadState &thread);
  void addToPool(const Thread &thread);
  /// Sets the profile's paths, in the order first entered, and renumbers its rows to match.
  void fill(Profile &profile) const;

  Pool pool;
  /// For each thread that rowsOf() found inside a region, the sites from the outermost inwards.
  std::vector<std::vector<uint32_t>> openSites;

private:
  uint32_t intern(Path path, uint64_t order);

  Subject &subject;
  std::unordered_map<uint64_t, uint32_t> pathIndices;
  std::unordered_map<uint32_t, size_t> pooledRowOfPath;
};

} // namespace pragmeter
