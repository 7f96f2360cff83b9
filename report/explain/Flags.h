// How a site was built, so that advice names only flags that its compiler has and was not given.
#pragma once

#include "report/figures/Report.h"

namespace pragmeter {

/// A profile does not say which of its builds made a site. So this takes all of the site's
/// language.
class Flags {
public:
  Flags(const Report &report, const Site &site);

  /// Whether any build has one that begins so.
  bool has(std::string_view start) const;
  bool hasFastMath() const { return has("-ffast-math") || has("-Ofast"); }
  bool isUnoptimised() const;
  bool isBarelyOptimised() const {
    return (has("-O1") || has("-Og")) && !has("-O2") && !has("-O3") && !has("-Ofast");
  }

  // Each is empty if it would change nothing, or the compiler is not one that we know.
  std::string toVectorise() const;
  std::string toWiden(double usedBits) const;
  std::string toReorderSums() const;
  std::string toVectoriseMath() const;
  std::string toVectoriseRoots() const;
  std::string toInlineAcrossFiles() const;
  /// With the flag that it needs.
  std::string simdDirective(std::string_view clause) const;

  const bool isFortran;

private:
  /// Adds what else vectors need.
  std::string withVectors(const std::string &flags) const;

  const Report &report;
  std::vector<const Build *> builds;
  bool isGnu = false, isLlvm = false;
};

bool hasFlag(const Build &build, const std::string &start);
/// -O0, or no -O at all where that means the same.
bool isUnoptimised(const Build &build);

} // namespace pragmeter
