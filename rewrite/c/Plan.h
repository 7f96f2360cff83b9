// A site, in terms that fit the text of its function, and so all of a template's instances.
#pragma once

#include "sites/bind/Site.h"

#include <map>
#include <optional>
#include <set>

namespace pragmeter {

struct Plan {
  Site site;
  std::optional<size_t> end;   ///< Which directive is its `end`.
  std::vector<size_t> hoisted; ///< The plans whose state follows its own.

  bool wrapsTry = false;
  bool precedesDeclaration = false;
  bool isConstexpr = false;
  bool hasInstances = false;
  /// How many loops lie above the body whose entries are iterations; 0 if none are counted.
  unsigned loops = 0;
  /// The counter must be an OpenMP reduction, as several threads or lanes run the body.
  bool reduces = false;

  std::set<std::string> exitLabels;
  std::set<std::string> results;
  std::set<unsigned> returnLines;
};

/// Where a site goes in the text, by token.
struct Position {
  size_t first = 0;             ///< The directive, or else the start of the measured code.
  std::optional<size_t> last{}; ///< Set if that code is an expression.
};

/// Keyed by the number of the directive, or of the site token, in the translation unit.
using Plans = std::map<size_t, Plan>;

} // namespace pragmeter
