#include "sites/read/Tally.h"

using namespace clang;

namespace pragmeter {

void Tally::add(const std::string &kind, SourceLocation place) {
  for (const FileID file : {FileID(), fileOf(place)}) {
    std::vector<SourceLocation> &places = inOrder[{kind, file}];
    places.insert(places.begin() + countBefore(places, place), place);
  }
}

bool Tally::has(const std::string &kind, SourceLocation place) const {
  const Places later = placesOf(kind).drop_front(before(kind, place));
  return !later.empty() && later.front() == place;
}

unsigned Tally::before(const std::string &kind, SourceLocation place) const {
  return countBefore(placesOf(kind), place);
}

unsigned Tally::beforeInItsFile(const std::string &kind, SourceLocation place) const {
  return countBefore(placesOf(kind, fileOf(place)), place);
}

unsigned Tally::within(const std::string &kind, SourceRange range) const {
  if (range.isInvalid())
    return 0;
  const unsigned upToEnd = before(kind, range.getEnd());
  return upToEnd - std::min(before(kind, range.getBegin()), upToEnd);
}

FileID Tally::fileOf(SourceLocation place) const {
  return sources.getFileID(sources.getExpansionLoc(place));
}

Tally::Places Tally::placesOf(const std::string &kind, FileID file) const {
  const auto found = inOrder.find({kind, file});
  return found == inOrder.end() ? Places() : Places(found->second);
}

unsigned Tally::countBefore(Places places, SourceLocation place) const {
  const auto isBefore = [&](SourceLocation each) {
    return sources.isBeforeInTranslationUnit(each, place);
  };
  return llvm::partition_point(places, isBefore) - places.begin();
}

} // namespace pragmeter
