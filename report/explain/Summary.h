// Where a run's time went, why, and what to change. It points into the report.
#pragma once

#include "report/explain/Hotspots.h"

namespace pragmeter {

struct Summary {
  struct Part {
    std::string_view name; ///< "computing", "libraries", "MPI" and so on.
    double share;          ///< Of all the time that its threads had. They add up to 1.
  };
  struct Change {
    std::vector<const Hotspot *> hotspots; ///< Those that it concerns.
    std::string advice;
    double gain; ///< The largest part of the run that it could save.
  };
  struct Line {
    std::string_view label;
    std::string text;
  };
  std::vector<Part> parts;           ///< The largest first; empty if they are unknown.
  std::vector<Line> facts;           ///< Efficiency, memory and the build.
  std::vector<std::string> spoilers; ///< What makes this run's times a poor guide.
  std::vector<Change> changes;       ///< Three at most, the best first.
};

Summary summaryOf(const Report &report, std::span<const Hotspot> hotspots);

/// Empty if the run has none.
std::string efficiencyText(const Report &report);

constexpr size_t screenLines = 40;
struct SummaryRoom {
  size_t lines = screenLines;
  bool withNotes = true;
};
/// From the headline on, in lines of at most 100 columns.
std::string summaryText(const Report &report, std::span<const Hotspot> hotspots,
                        SummaryRoom room = {});

} // namespace pragmeter
