// A file as a list of statements and directives, in the same terms for C, C++ and Fortran.
//
//   scanner -> items -> outline (blocks, #ifs) -> uses -> collectors -> edits
#pragma once

#include "papi-wrap/migrate/SourceFile.h"
#include "papi-wrap/migrate/Tokens.h"

namespace pragmeter::migrate {

/// An index into Outline::items.
using Index = size_t;
constexpr Index none = static_cast<Index>(-1);

/// A statement, the part of one up to a brace, or a directive. Its tokens leave out the ';' or
/// brace that ends it, and a Fortran label.
struct Item {
  enum class Role {
    Statement,
    Continuation, ///< Belongs to the statement before: else, !$omp end do.
    Prefix,       ///< Belongs to the statement after: #pragma omp for.
    Standalone,   ///< #pragma omp barrier.
    Preprocessor,
  };
  enum class Opens {
    Nothing,
    Block,
    Switch,
    Procedure,
    SharedScope, ///< Its variables may be used from other files: a class, a module.
  };

  Role role = Role::Statement;
  std::vector<Token> tokens;
  size_t begin = 0; ///< Offsets in the file.
  size_t end = 0;

  unsigned closes = 0; ///< How many blocks; Fortran's ELSE closes one and opens one.
  Opens opens = Opens::Nothing;
  std::vector<std::string> labels;
  std::vector<std::string> jumpsTo;
  bool isCase = false;
  /// Why no region may hold it, if so.
  std::string_view hazard;
  /// `region` might not bind to all of it, so `begin` and `end` are used.
  bool needsBeginAndEnd = false;
  /// Nothing but a comment shares its lines, and no label or sentinel goes with it.
  bool standsAlone = false;

  // Set by outline().
  Index block = none;      ///< The item that opened the block it is in, or that it closes.
  Index condition = none;  ///< The #if, #elif or #else that it is directly under.
  Index groupStart = none; ///< For #if, #elif, #else and #endif: the #if.
  Index groupNext = none;  ///< For the first three: the next of the four.

  bool isDirective(std::initializer_list<std::string_view> names) const {
    return role == Role::Preprocessor && tokens.size() > 1 && isOneOf(tokens[1].text, names);
  }
};

struct Outline {
  std::vector<Item> items;
  Comments comments; ///< In order.
  std::vector<bool> lineHasCode;
  /// False if blocks or #ifs do not match up, as when macros hide braces.
  bool isBalanced = true;

  bool encloses(Index block, Index item) const;
  Index procedureOf(Index item) const;
  bool followsPrefix(Index item) const;
};

Outline outline(const SourceFile &source);

std::vector<Item> scanC(const SourceFile &source, Comments &comments);
std::vector<Item> scanFortran(const SourceFile &source, Comments &comments);

} // namespace pragmeter::migrate
