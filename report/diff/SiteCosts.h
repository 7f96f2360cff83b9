// What a site did in its own code on one side: summed over its call paths, and a mean of the runs.
#pragma once

#include "report/diff/Side.h"

namespace pragmeter {

struct SiteCosts {
  SiteCosts(const Side &side, const std::vector<const CallPath *> &paths);

  /// A figure of the catalogue. One that adds up is without the regions inside the site.
  std::optional<double> count(std::string_view name) const;
  std::optional<double> counted(Op op) const;
  /// In nanoseconds, for a thread.
  std::optional<double> systemTime(Sum SystemCostsOf<Sum>::*cost) const;
  std::optional<double> waitTime() const;
  /// Each with its share of the weight of all of its kind.
  std::map<Finding, double> findings() const;

  struct Code {
    double samples = 0;
    std::map<std::string, double> functions; ///< Of a library, with their samples.
  };
  /// By library, and by function for the program's own. Empty if a run was not sampled.
  struct Sampled {
    double samples = 0;
    std::map<std::string, Code> libraries, functions;
  };
  std::optional<Sampled> sampled() const;

  const Side &side;
  const std::vector<const CallPath *> &paths;
  std::vector<Number> selfSeconds; ///< Of each run that came here; empty if one lost that time.

private:
  using Part = std::function<std::optional<double>(size_t run, const CallPath &)>;
  std::optional<double> mean(const Part &part) const;
};

} // namespace pragmeter
