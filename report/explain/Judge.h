// Tries one rule after another on a site, until one has the evidence for a limit.
#pragma once

#include "profile/Device.h"
#include "report/explain/Flags.h"
#include "report/explain/LoopModel.h"
#include "report/explain/Own.h"

namespace pragmeter {

/// Each rule gives an explanation, or nothing.
class Judge {
public:
  Judge(const Report &report, const Hotspot &hotspot);
  Explanation judge() const;

private:
  using Ruling = std::optional<Explanation>;
  using Cause = Explanation::Cause;

  double count(Op op) const { return own.ops ? (*own.ops)[op] : 0; }
  /// The largest of that kind, if it concerns that much of the site.
  const Cause *causeOf(FindingKind kind, double leastShare) const;
  double shareOf(FindingKind kind) const;
  /// To end a reason: "; on line 7, " and the copy that Fortran made there, if any.
  std::string copyClause() const;
  std::vector<Cause> findCauses() const;
  std::vector<std::string> figures() const;
  Ruling tooSmall() const;
  Explanation measuring(double share) const;
  Ruling inMpi() const;
  /// What limits it while it is left to work.
  Explanation ofItsWork() const;
  Explanation cannotTell() const;

  // BalanceRules.cpp
  Ruling sharesCores() const;
  Ruling runsAlone() const;
  Ruling unevenThreads() const;
  Ruling unevenRanks() const;

  // SystemRules.cpp
  std::vector<std::string> systemFigures() const;
  double sampledShare(Owner owner) const;
  Explanation blocked() const;
  Explanation inKernel() const;
  Explanation inLibraries() const;
  Explanation inOpenMp() const;
  std::string adviceOnLibrary(const Place &place) const;

  // DeviceRules.cpp
  Ruling onDevice() const;
  Explanation ofDevice(const KernelFigures &kernels) const;

  // LoopRules.cpp
  /// By limit, the largest loop first.
  std::map<Limit, std::vector<LoopLimit>> limitsOfLoops() const;
  Explanation ofLoops(const std::vector<LoopLimit> &loops) const;
  Explanation ofBandwidth(const std::vector<LoopLimit> &loops) const;
  Explanation ofStride(const LoopLimit &found) const;
  Explanation ofLatency(const LoopLimit &found) const;
  Explanation ofChain(const HotLoop &loop) const;
  Explanation ofCore(const std::vector<LoopLimit> &loops) const;
  void adviseVectors(const HotLoop &loop, Explanation &explanation) const;

  // CountRules.cpp
  Exclusions exclusions() const;
  Ruling byCounters() const;
  Ruling promotes() const;
  Ruling byCountedWork() const;

  double threadsOnHost() const;

  const Report &report;
  const Hotspot &hotspot;
  const Site &site;
  const Region &region; ///< Its largest path.
  const Own own;
  const Flags flags;
  const std::vector<Cause> causes; ///< The largest first.
};

/// Advice that several rules give.
namespace advice {
constexpr const char *onMemory = "move fewer bytes: fuse passes over the same arrays, work in "
                                 "blocks that fit in cache, or use single precision";
constexpr const char *onChasing =
    "keep the nodes in an array in the order of their visits, or follow several chains at once";
constexpr const char *onBranches =
    "make it branchless, with a select or a mask; or group the data by the condition";
constexpr const char *onDivisions =
    "divide once and multiply by the reciprocal, and take divisions out of inner loops";
} // namespace advice

} // namespace pragmeter
