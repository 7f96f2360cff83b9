// Tries one rule after another on a region, until one has the evidence for a verdict.
#pragma once

#include "profile/Device.h"
#include "report/explain/Explanation.h"
#include "report/figures/Roofline.h"

namespace pragmeter {

/// Each rule returns whether it gave the verdict.
class Judge {
public:
  Judge(const Report &report, const Region &region);
  Explanation judge() &&;

private:
  bool give(std::string_view verdict, std::string reason,
            std::initializer_list<const char *> advice);
  double count(Op op) const;
  std::optional<double> flopRate() const;
  std::optional<double> byteRate() const;
  std::optional<double> metric(std::string_view key) const;
  void addFindings();
  void addFigures();
  bool tooSmall();
  bool cannotTell();

  // BalanceRules.cpp
  bool waitsInMpi();
  bool unevenThreads();
  bool ranksAreUneven() const;
  bool unevenRanks();

  // SystemRules.cpp
  std::optional<double> ownShare(Sum SystemCostsOf<Sum>::*cost) const;
  bool dominates(std::optional<double> share) const;
  void addSystemFigures();
  bool sharesCores();
  bool isBlocked();
  bool inKernel();
  bool inLibraries();

  // DeviceRules.cpp
  bool onDevice();
  void addKernelMetrics(const KernelFigures &kernels);

  // CeilingRules.cpp
  bool byMisses();
  bool boundByMemory(std::string reason);
  bool boundByLatency(std::string reason);
  double issueShare() const;
  bool runsInOrder() const;
  bool divides();
  bool nearBandwidthOf(Level level);
  bool nearMainMemory();
  bool promotes();
  bool nearCeiling();
  bool chasesPointers();
  bool inMathLibrary();
  bool onlyComputes();

  const Report &report;
  const Region &region;
  const Totals &totals;
  const PerValue<Op, Sum> *ops;
  const std::optional<Ceilings> ceilings;
  const std::optional<Roofline> roof;
  const double busy; ///< Nanoseconds, summed over threads.
  double promotedShare = 0;
  Explanation result;
};

} // namespace pragmeter
