// Emits the code that talks to the runtime, as <pragmeter/work.h> lays down.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

/// A cost, and a 64-bit value that says how often it was paid.
using Term = std::pair<const Cost *, tree>;

class Runtime {
public:
  explicit Runtime(const FindingList &findings) : findings(findings) {}

  /// What GCC's garbage collector must keep for us.
  static const ggc_root_tab *roots();

  void add(gimple_seq *code, const std::vector<Term> &terms);
  void announceCallee(gcall *call);
  void countPacking(gcall *call, unsigned finding);
  /// Tells the compiler that a call which it takes for pure may change the counts.
  static void distrust(gcall *call);
  /// These two change the control flow, so they come last.
  static void claimCall(function *body);
  void guardSamples();
  /// After the last function.
  static void registerFile();

private:
  tree descriptorOf(unsigned finding);

  const FindingList &findings;
  std::map<unsigned, tree> descriptors;          ///< Of this function.
  std::vector<std::pair<gcall *, tree>> samples; ///< With their countdown.
};

} // namespace pragmeter::gcc
