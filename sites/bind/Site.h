// Code to be measured, by a directive or automatically: checked, and ready to be inserted.
#pragma once

#include "pragmeter/abi.h"
#include "sites/bind/Candidates.h"
#include "sites/bind/TailRecursion.h"
#include "sites/read/Pragmas.h"

#include <vector>

namespace clang {
class CompoundStmt;
class Expr;
class OMPLoopDirective;
class ReturnStmt;
class Stmt;
class VarDecl;
} // namespace clang

namespace pragmeter {

/// A value that the region computes into a local variable.
struct Result {
  clang::VarDecl *variable = nullptr;
  bool captured = false; ///< By the lambda or OpenMP construct that the region is in.
};

struct Site {
  enum class Shape {
    Body,       ///< The function's body, `statements[0]`.
    Statement,  ///< `statements[0]`, which can go into a block of its own.
    Expression, ///< `statements[0]`, whose value is used.
    Run,        ///< Some of the items of `block`.
    Point       ///< An `add`, in front of `next`, or else at the end of `block`.
  };

  Pragma *pragma = nullptr;
  Pragma *end = nullptr; ///< For a `begin`.
  Shape shape = Shape::Statement;
  Candidate candidate{}; ///< Has no code unless this would be a site without any directive.
  /// The statement that is no more than this automatic launch and a check of its result, if any.
  clang::Stmt *holder = nullptr;
  /// If --auto chose it: the function's `{`, the loop's keyword, the pragma, or the name called.
  clang::SourceLocation anchor{};
  /// If there are any, the choice stands only if none recurs, which the end of the file tells.
  std::vector<LastCall> lastCalls{};
  /// Why a template would go without it, unless its instances choose it.
  const char *doubt = nullptr;

  /// In a run, each label is an item by itself, apart from the statement that it marks.
  std::vector<clang::Stmt *> statements{};
  clang::CompoundStmt *block = nullptr;
  clang::Stmt *next = nullptr; ///< The item after the run or point; null at the end of `block`.
  bool declares = false;       ///< What the run declares outlives it, so it gets no block.
  /// Set if a jump could pass a variable declared where the run starts. The region's state then
  /// goes at the top of this block, `hoistLevels` above `block`.
  clang::CompoundStmt *hoistTo = nullptr;
  unsigned hoistLevels = 0;
  /// Set if `hoistTo` lies outside the enclosing region. The state then follows that region's.
  const Pragma *hoistWith = nullptr;
  bool stopsAtExits = false; ///< Leaving a scope does not close the region, or not soon enough.
  std::vector<clang::Stmt *> exits{}; ///< Each break, continue and goto that leaves the region.

  clang::Stmt *loopBody = nullptr;               ///< Each entry into it is an iteration.
  clang::OMPLoopDirective *openMPLoop = nullptr; ///< The construct that `loopBody` belongs to.
  bool callsSetjmp = false;
  /// Every thread of a team enters, but the clauses describe the work of all.
  bool sharesWork = false;
  clang::Expr *flops = nullptr;
  clang::Expr *bytes = nullptr;

  // What the optimiser must not compute after the region has closed.
  std::vector<Result> results{};
  std::vector<clang::ReturnStmt *> returns{};

  // As in pragmeter_site.
  pragmeter_site_kind kind = PRAGMETER_SITE_BLOCK;
  uint32_t flags = 0;
  uint32_t line = 0;
  uint32_t depth = 0;
  uint64_t skip = 0;
  uint64_t id = 0;
  std::string name{};
  std::string file{};
  std::string function{};
  uint64_t digest = 0;

  bool isChosen() const { return anchor.isValid(); }
  bool isOpenACC() const {
    return isChosen() && shape == Shape::Statement && !candidate.subject.empty();
  }
  /// Whether a template's instances have one row between them, even if it was given no name.
  bool isSharedByInstances() const { return kind == PRAGMETER_SITE_LAUNCH || isOpenACC(); }
};

} // namespace pragmeter
