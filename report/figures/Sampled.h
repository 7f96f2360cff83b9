// What samples tell about a region.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// With fewer, a share could be anything.
constexpr uint64_t fewestSamples = 20;

/// For its samples and its use of the system to tell anything.
inline bool isTooShort(const Report &report) { return report.nanoseconds < 100'000'000; }

struct SampleShare {
  const Place *place = nullptr;
  Sum count = 0;
  double share = 0;
  double error = 0; ///< Half the width of a 95% interval.
};

Sum totalOf(const SampleCounts &counts);
SampleCounts allSamplesOf(const Report &report);
void addCounts(SampleCounts &total, const SampleCounts &more);

// The largest first. They give nothing if there are too few samples.
std::vector<SampleShare> sharesByLine(const Report &report, const SampleCounts &counts);
/// Each has the place of its line with the most samples.
std::vector<SampleShare> sharesByFunction(const Report &report, const SampleCounts &counts);
/// Likewise, with what was inlined into a function apart from it.
std::vector<SampleShare> sharesByInlined(const Report &report, const SampleCounts &counts);

/// "solve", for gfortran's "__grid_MOD_solve" and Flang's "_QMgridPsolve".
std::string withoutFortranModule(const std::string &symbol);
/// The innermost function, or else the module in brackets.
std::string nameOf(const Place &place);

struct SelfPart {
  std::string name; ///< As nameOf() gives it, or in brackets what the thread waited for.
  double share;
  std::string inlinedInto = {};
};
/// Divides a region's own time, for a flame graph. What the parts leave over is unknown.
std::vector<SelfPart> partsOfSelf(const Report &report, const Region &region);

/// Whether its threads were watched for nearly all of its time, so that its SystemCosts hold.
bool wasWatched(const Region &region);

/// The part of the threads' runnable time that they spent waiting for a CPU.
std::optional<double> cpuWaitShareOf(const Report &report);

} // namespace pragmeter
