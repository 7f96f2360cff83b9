// Running totals of what a thread and the teams it has led have counted, apart from any region.
// They serve papi-wrap's collectors, which may overlap and so do not fit the call tree.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace pragmeter {

struct ThreadState;

/// While this is not 0, each worker adds what it counts to a tally in its slot.
inline constinit std::atomic<uint32_t> tallyReaders = 0;
/// One bit for each event that some thread failed to count for a tally.
inline constinit std::atomic<uint64_t> lostTallyEvents = 0;

/// One for the thread, and one for each worker it has had in the team that it would lead next.
size_t tallyColumns(const ThreadState &thread);

/// Adds `sign` times the workers' totals to `columns`, which has a value for each event in each
/// column. Workers with no column, and nested teams, go into the first. Teams that are running are
/// left out.
void addTeamTallies(const ThreadState &thread, int sign, std::span<int64_t> columns);
/// The same for the thread's own counts, as of their latest reading.
void addOwnTally(const ThreadState &thread, int sign, int64_t *column);

} // namespace pragmeter
