// The `#pragma meter` lines of one translation unit, and the errors reported on them.
#pragma once

#include "pragmeter/abi.h"
#include "sites/directive/Directive.h"
#include "sites/read/Tally.h"

#include <clang/Basic/SourceManager.h>
#include <deque>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>
#include <vector>

namespace pragmeter {

struct Pragma {
  Verb verb = Verb::Region;
  std::string name{};
  uint32_t flags = 0;       ///< From siteFlags().
  uint64_t skip = 0;        ///< If it was a plain number.
  bool carriesSkip = false; ///< If it was any other expression.

  // The expressions as text, macros expanded.
  std::string flopsText{}, bytesText{}, skipText{};

  clang::SourceLocation location;  ///< Of the verb, and of the carrier's own tokens.
  clang::SourceLocation headEnd{}; ///< What follows the pragma starts no later than this.
  clang::SourceLocation lambda{};  ///< The '[' of the lambda whose body is meant, if any.

  bool automatic = false; ///< Nobody wrote it; see Automatic.cpp.
  bool bound = false;
  bool failed = false;
  std::string whyFailed{}; ///< Only if that was not reported.

  // The carrier holds flops, bytes and skip, in that order; see Carrier.h.
  bool carriesFlops() const { return flags & PRAGMETER_SITE_HAS_FLOPS; }
  bool carriesBytes() const { return flags & PRAGMETER_SITE_HAS_BYTES; }
  bool hasCarrier() const { return carriesFlops() || carriesBytes() || carriesSkip; }
  bool opensRegion() const { return verb == Verb::Region || verb == Verb::Begin; }
};

class Pragmas {
public:
  explicit Pragmas(clang::SourceManager &sources) : sources(sources), regions(sources) {}

  /// Returns the one already there if the location is known.
  Pragma &add(Pragma pragma);
  /// The pragma of an automatic site, which is in none of the lists.
  Pragma &imply(clang::SourceLocation location);

  llvm::ArrayRef<Pragma *> all() const { return inOrder; }
  const Pragma *at(clang::SourceLocation location) const { return byLocation.lookup(location); }
  llvm::ArrayRef<Pragma *> before(clang::SourceLocation location) const;
  llvm::ArrayRef<Pragma *> within(clang::SourceRange range) const;

  bool isBefore(clang::SourceLocation first, clang::SourceLocation second) const {
    return sources.isBeforeInTranslationUnit(first, second);
  }

  void error(clang::SourceLocation location, const llvm::Twine &message);

  /// Whether Clang has found errors in the user's code, and so may have dropped parts of it.
  bool followErrors() const;

  /// Reports a pragma's first error, unless errors in the user's code may have caused it.
  void reject(Pragma &pragma, const llvm::Twine &message, clang::SourceLocation culprit = {},
              llvm::StringRef culpritNote = {});

  clang::SourceManager &sources;
  bool hasMalformed = false; ///< One did not parse, and so is missing here.
  Tally regions;             ///< The pragmas that open one, by its name.

private:
  std::deque<Pragma> storage;
  std::vector<Pragma *> inOrder;
  llvm::DenseMap<clang::SourceLocation, Pragma *> byLocation;
  unsigned ownErrors = 0;
};

} // namespace pragmeter
