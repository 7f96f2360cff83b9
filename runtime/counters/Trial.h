// Only starting an event, and giving it something to count, proves that it works.
#pragma once

#include "runtime/counters/Counters.h"

namespace pragmeter {

/// Faults a page in, misses every cache, mispredicts branches, and computes in both precisions.
void exerciseProcessor();

/// Whether no code can run without raising this event.
bool alwaysAdvances(const Event &event);
/// Whether the same code also raises it by the same amount each time.
bool isRepeatable(const Event &event);

/// Counts `event` alone. Takes its source away, and gives the reason, if that fails.
void tryAlone(PlannedEvent &event);
/// Whether it still counts, and they do, beside the planned events that need the same counters.
bool fitsBeside(const PlannedEvent &event, const CounterPlan &plan);

} // namespace pragmeter
