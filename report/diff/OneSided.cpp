#include "report/diff/OneSided.h"

#include "report/query/Names.h"

namespace pragmeter {

OneSidedRegions::OneSidedRegions(const std::vector<Match> &matches) {
  for (const Match &match : matches)
    for (const CallPath *path : {match.before, match.after})
      if (path)
        for (const CallPath *child : path->children)
          parents[child] = path;
  for (const Match &match : matches)
    if ((!match.before || !match.after) && !isUnnamed(*match.latest().site))
      named.insert(keyOf(match.latest()));
}

bool OneSidedRegions::makeAmbiguous(const Match &match) const {
  return named.contains(keyOf(*match.before)) || named.contains(keyOf(*match.after));
}

bool OneSidedRegions::isInsideAny(const CallPath &path,
                                  const std::set<const CallPath *> &outer) const {
  for (const CallPath *parent = parentOf(path); parent; parent = parentOf(*parent))
    if (outer.contains(parent))
      return true;
  return false;
}

const CallPath *OneSidedRegions::parentOf(const CallPath &path) const {
  const auto found = parents.find(&path);
  return found == parents.end() ? nullptr : found->second;
}

OneSidedRegions::Key OneSidedRegions::keyOf(const CallPath &path) const {
  return {parentOf(path), path.site->function, path.site->name};
}

} // namespace pragmeter
