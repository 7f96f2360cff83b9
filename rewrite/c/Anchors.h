// Finds automatic sites in the text. No directive marks them, and the text may be another
// compiler's, so a site counts as found only if the tokens there are those that Clang saw.
#pragma once

#include "rewrite/c/Plan.h"
#include "rewrite/c/Text.h"
#include "rewrite/c/parse/Parsed.h"

namespace pragmeter {

/// For each of Clang's directives, its number among those of the text, if it is there too.
std::vector<std::optional<size_t>> pairDirectives(const Text &text, const Pragmas &pragmas);

class Anchors {
public:
  Anchors(Text &text, Parsed &parsed, const SiteTokens &siteTokens,
          const clang::SourceManager &sources);

  /// Nothing if the site is not in the text, or in a part that cannot be edited.
  std::optional<Position> find(const Site &site);

  /// Finds in the text each brace, loop, `acc` pragma and MPI name at which --auto may put a site.
  void matchChosen(const SiteTokens &siteTokens, const clang::SourceManager &sources);
  /// As find(), for a site that --auto chose. Call matchChosen() first.
  std::optional<Position> findChosen(const Site &site);
  /// The tokens of `range`, which comes shortly before `brace`. Call matchChosen() first.
  std::optional<Position> findBefore(clang::SourceLocation brace, clang::SourceRange range);

private:
  /// Pairs the tokens at `locations` with those of the text for which `isAlike` holds.
  void match(llvm::ArrayRef<clang::SourceLocation> locations,
             llvm::function_ref<bool(const TextToken &)> isAlike,
             const clang::SourceManager &sources);

  std::optional<Position> launchAt(size_t anchor, const Candidate &launch);
  std::optional<Position> statementAt(size_t first);

  Text &text;
  Parsed &parsed;
  llvm::DenseMap<clang::SourceLocation, size_t> inText; ///< Where each site token is.
};

} // namespace pragmeter
