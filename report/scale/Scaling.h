// Runs of different sizes, side by side. docs/scaling.md has the method.
#pragma once

#include "report/explain/Explanation.h"
#include "report/figures/Efficiency.h"

namespace pragmeter {

struct Interval {
  double low, high;
};

/// The runs that had the same numbers of ranks and threads.
struct RunSize {
  uint64_t ranks = 1;
  uint64_t threads = 1;      ///< Of each rank.
  std::vector<Report> runs;  ///< The fastest first.
  std::vector<double> times; ///< Theirs, in nanoseconds.

  // Against the smallest size.
  double ideal = 1; ///< How many times the cores it has.
  double speedup = 1;
  std::optional<Interval> interval; ///< Of the speed-up; only with repeated runs.
  std::optional<Efficiency> factors;
  bool sharesCores = false;

  uint64_t cores() const { return ranks * threads; }
  double time() const { return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2; }
  const Report &typicalRun() const { return runs[(runs.size() - 1) / 2]; }
  double efficiency() const { return speedup / ideal; }
};

/// A site whose own time, at the largest size, is longer than perfect scaling would make it.
struct Loss {
  std::optional<Site> site;  ///< Empty for what no region encloses.
  std::vector<double> times; ///< Of a mean rank, for each size.
  double ideal = 0;
  double share = 0; ///< What it loses, of the largest size's time.
  Limit limit = Limit::Unknown;
  std::string reason = {};
  std::vector<std::string> advice = {};

  double lost() const { return times.back() - ideal; }
};

struct Scaling {
  /// Goes by the runs' counted work unless `weak` is given, and by their whole time unless a
  /// `region` is. Throws InputError unless there are two sizes.
  Scaling(std::vector<Report> runs, std::optional<bool> weak, std::string region);

  /// "4 ranks", "8 threads" or "4 ranks of 2 threads", with only what the runs have.
  std::string nameOf(const RunSize &size) const;
  std::string_view kind() const { return isWeak ? "weak" : "strong"; }
  /// For each region of a run, whether its time is part of what is compared.
  std::vector<bool> regionsThatCount(const Report &run) const;

  std::string program;
  std::string region;
  bool isWeak = false;
  bool isOneProgram = true;
  std::vector<RunSize> sizes;        ///< The fewest cores first.
  std::vector<Loss> losses;          ///< The largest first.
  std::vector<std::string> warnings; ///< What makes the figures unfit to show.
  std::vector<std::string> notes;

private:
  std::optional<double> timeOf(const Report &run) const;
  void add(Report run);
  void chooseKind(std::optional<bool> weak);
  void compare(RunSize &size) const;
  void findCaveats(); // Caveats.cpp
  void findLosses();  // Losses.cpp
};

} // namespace pragmeter
