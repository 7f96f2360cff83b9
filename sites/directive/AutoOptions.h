// What --auto is to measure. The launcher, the plugin and both rewriters read the same words.
#pragma once

#include "support/Filter.h"

#include <optional>

namespace pragmeter {

struct AutoOptions {
  bool functions = false, loops = false, mpi = false;
  unsigned loopDepth = 1;
  bool listsSkipped = false;
  std::string filterPath;
  Filter filter;
  std::string filterText;
  /// No option: the compiler may fuse a product with a sum in another statement.
  bool fusesProducts = false;

  /// Empty if `option`, which has no dashes in front, is not one of these. Else an error, or "".
  std::optional<std::string> read(std::string_view option);
  bool any() const { return functions || loops || mpi; }

  Filter::Choice choose(Filter::Subject subject);
  /// A line for stderr, if skipped sites are listed.
  std::string skipped(std::string_view file, unsigned line, std::string_view name,
                      std::string_view reason) const;
  /// Likewise. Most rules are for other files, so only that of the main program speaks unasked.
  std::string unmatchedRules(std::string_view file, bool hasMainProgram) const;
};

/// Sites are left out for the same reasons in every language.
namespace skipping {
constexpr const char *filtered = "the filter excludes it";
constexpr const char *ignored = "it is marked 'ignore'";
constexpr const char *small = "it has no long loop and may be inlined, and no filter names it";
constexpr const char *idle =
    "it does nothing, and a region would keep the compiler from removing it";
constexpr const char *shortLoop =
    "it is short enough to unroll, so that a loop around it can vectorise";
constexpr const char *vectorised = "it is in code that is meant to vectorise";
constexpr const char *tailRecursion =
    "it ends in a call that may recur, which would then need more stack";
constexpr const char *recursiveLoop =
    "it calls the function that it is in, whose frames it would make larger";
constexpr const char *product =
    "it may be inlined and gives a product, which the compiler may fuse with its caller's sum";
/// Compilers unroll up to so many trips completely.
constexpr unsigned mostShortTrips = 32;
} // namespace skipping

/// Whether calls of this function or procedure are sites. Clocks are left as they are.
bool isMpiCall(std::string_view name);

} // namespace pragmeter
