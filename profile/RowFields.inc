// The single values of a row. Writing, reading, resetting, pooling and adding up follow this list.
//
// PRAGMETER_ROW_FIELD(type, member, its value at first, place, key, how rows combine)
//
// Listed fields are stored by position, in this order, and their key only serves messages. So a new
// one is Keyed, and is stored when it differs from its first value.
// clang-format off

// Includes recursive and still open calls.
PRAGMETER_ROW_FIELD(uint64_t, calls, 0, Listed, "calls", Add)
// Calls made inside the region itself, which are not timed.
PRAGMETER_ROW_FIELD(uint64_t, recursiveCalls, 0, Listed, "recursive calls", Add)
PRAGMETER_ROW_FIELD(uint64_t, skipped, 0, Listed, "skipped calls", Add)
// Empty where the site counts none, or a call's count is unknown. 0 on a worker that ran none.
PRAGMETER_ROW_FIELD(std::optional<uint64_t>, iterations, {}, Listed, "iterations", AddIfAllKnown)
// With nested regions, and without.
PRAGMETER_ROW_FIELD(uint64_t, nanoseconds, 0, Listed, "time", Add)
PRAGMETER_ROW_FIELD(uint64_t, selfNanoseconds, 0, Listed, "self time", Add)
// Of one finished call.
PRAGMETER_ROW_FIELD(std::optional<uint64_t>, minNanoseconds, {}, Listed, "shortest call", Least)
PRAGMETER_ROW_FIELD(std::optional<uint64_t>, maxNanoseconds, {}, Listed, "longest call", Most)
// The part of `nanoseconds` spent in OpenMP barriers and MPI calls; empty if teams went unseen.
PRAGMETER_ROW_FIELD(std::optional<uint64_t>, waitNanoseconds, 0, Listed, "waiting time", AddIfAllKnown)

// Work is the path's own; reports add that of nested regions.
PRAGMETER_ROW_FIELD(Work, flops, {}, Keyed, "flops", Add)
PRAGMETER_ROW_FIELD(Work, bytes, {}, Keyed, "bytes", Add)
// If there are any, the times are estimates, and there is no shortest or longest call.
PRAGMETER_ROW_FIELD(uint64_t, untimedCalls, 0, Keyed, "untimed", Add)
PRAGMETER_ROW_FIELD(uint64_t, errorNanoseconds, 0, Keyed, "error_ns", Most)
// A call has not run to its end, so the time, the counters and the work cover different spans.
PRAGMETER_ROW_FIELD(bool, unfinished, false, Keyed, "unfinished", Most)
// How many calls' time could not be had. If any, reports give the row's counts and no time.
PRAGMETER_ROW_FIELD(uint64_t, timeUnknown, 0, Keyed, "time_unknown", Add)
// When the latest timed call began, from the start of the process; 0 if unknown. It tells threads
// that took turns from threads that ran side by side.
PRAGMETER_ROW_FIELD(uint64_t, lastStartNanoseconds, 0, Keyed, "last_start_ns", Most)
// Only where several threads are added up: the largest times of any one of them.
PRAGMETER_ROW_FIELD(uint64_t, longestNanoseconds, 0, Keyed, "longest_ns", Most)
PRAGMETER_ROW_FIELD(uint64_t, longestSelfNanoseconds, 0, Keyed, "longest_self_ns", Most)

// clang-format on
#undef PRAGMETER_ROW_FIELD
