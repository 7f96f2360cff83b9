// Counts the places of one kind that come before another place. Site ids are made of such counts.
#pragma once

#include <clang/Basic/SourceManager.h>
#include <map>
#include <string>
#include <vector>

namespace pragmeter {

class Tally {
public:
  explicit Tally(const clang::SourceManager &sources) : sources(sources) {}

  void add(const std::string &kind, clang::SourceLocation place);

  bool has(const std::string &kind, clang::SourceLocation place) const;
  unsigned before(const std::string &kind, clang::SourceLocation place) const;
  unsigned beforeInItsFile(const std::string &kind, clang::SourceLocation place) const;
  /// Counts one at the start of `range`, and none at its end.
  unsigned within(const std::string &kind, clang::SourceRange range) const;

private:
  using Places = llvm::ArrayRef<clang::SourceLocation>;

  clang::FileID fileOf(clang::SourceLocation place) const;
  Places placesOf(const std::string &kind, clang::FileID file = {}) const;
  unsigned countBefore(Places places, clang::SourceLocation place) const;

  const clang::SourceManager &sources;
  /// In the order of the translation unit. The invalid file stands for all files.
  std::map<std::pair<std::string, clang::FileID>, std::vector<clang::SourceLocation>> inOrder;
};

} // namespace pragmeter
