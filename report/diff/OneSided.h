// The regions that are on one side only, and what they mean for the matches around them.
#pragma once

#include "report/diff/Matching.h"

#include <map>
#include <set>
#include <tuple>

namespace pragmeter {

class OneSidedRegions {
public:
  explicit OneSidedRegions(const std::vector<Match> &matches);

  /// Namesakes in one function are told apart only by their order, so if one of them came or went,
  /// the others may have the wrong partners.
  bool makeAmbiguous(const Match &match) const;
  bool isInsideAny(const CallPath &path, const std::set<const CallPath *> &outer) const;

private:
  using Key = std::tuple<const CallPath *, std::string, std::string>;
  const CallPath *parentOf(const CallPath &path) const;
  Key keyOf(const CallPath &path) const;

  std::map<const CallPath *, const CallPath *> parents;
  std::set<Key> named;
};

} // namespace pragmeter
