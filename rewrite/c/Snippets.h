// The source text that measures one site: the counterpart of the plugin's Probe. It is GNU C89 and
// C++98, and uses no macro or header, because it may go into preprocessed text.
#pragma once

#include "rewrite/c/Plan.h"
#include "rewrite/flags/RealCompiler.h"

namespace pragmeter {

struct Dialect {
  bool cplusplus = false;
  bool hasBraceLists = false; ///< Whose items are evaluated in order.
  bool hasLoopsInConstexpr = false;
  /// The canonical frame address finds the return address without a frame pointer.
  bool hasX86Frames = false;
  bool hasNoPlt = false;
  bool hasOwnPersonality = false; ///< See Unwinding.h.
  bool takesInlineCalls = false;  ///< See <pragmeter/inline.h>.
};

/// Whether it is a gcc that optimises x86-64 code for speed, and knows `asm inline`.
bool takesInlineCalls(const RealCompiler &compiler);

/// The runtime's declarations and the helpers that snippets call.
std::string prelude(const Dialect &dialect);

/// What follows the prelude in a file with launch sites.
std::string launchPrelude(const Dialect &dialect);

class Snippets {
public:
  Snippets(const Plan &plan, size_t number, const Dialect &dialect)
      : plan(plan), number(std::to_string(number)), dialect(dialect) {}

  /// At file scope: a function, since OpenMP's default(none) would object to a variable.
  std::string siteDefinition(const std::string &build) const;

  /// The region's state, whose cleanup closes the region on every way out of its scope.
  std::string declaration() const;
  std::string start() const;
  std::string stop() const;
  std::string add() const;
  /// `statement`, fit to stand in front of a declaration.
  std::string asDeclaration(const std::string &statement, const char *role) const;

  std::string countIteration() const;
  std::string reductionClause() const;
  std::string handOverIterations() const;

  std::string holdResults() const;
  std::pair<std::string, std::string> aroundReturned() const;
  /// Makes a launch or an MPI call an expression of the same value that is a region.
  std::pair<std::string, std::string> aroundLaunch() const;

private:
  std::string name(const char *role) const;
  std::string localTag() const;
  std::string site() const;
  std::string isOn() const;
  bool isInlined() const;
  std::string frame() const;
  std::string amounts() const;
  std::string token() const;
  std::string leave() const;

  const Plan &plan;
  const std::string number;
  const Dialect &dialect;
};

} // namespace pragmeter
