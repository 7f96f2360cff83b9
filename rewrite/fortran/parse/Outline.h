// A Fortran file as a flat list of statements: all that the rewriter needs of the parse tree.
#pragma once

#include "rewrite/fortran/parse/Meter.h"
#include "rewrite/source/Parallel.h"
#include "rewrite/source/Statements.h"

#include <cstddef>
#include <string>
#include <vector>

namespace pragmeter::fortran {

inline constexpr size_t nowhere = static_cast<size_t>(-1);

enum class Role {
  Procedure, ///< SUBROUTINE, FUNCTION, MODULE PROCEDURE or PROGRAM
  Module,    ///< MODULE, SUBMODULE or BLOCK DATA
  Contains,
  UnitEnd,
  Declaration,
  Inert, ///< FORMAT, DATA and NAMELIST, which may stand among executable statements
  Entry,
  FunctionLike, ///< `a(i) = x`, where it may be a statement function
  Action,
  Do,
  Open,   ///< Starts any other construct
  Middle, ///< ELSE, CASE and the like
  Close,
  Meter,    ///< One of our directives
  Parallel, ///< An OpenMP or OpenACC directive
  Hint,     ///< A compiler directive that belongs to the statement below it
};

enum class Opens { Plain, Block, Association, Selection, ArrayAssignments };

enum class Jump {
  None,
  Return,
  Stop,
  Exit,
  Cycle,
  Goto,
  AssignedGoto,
  Assign, ///< No jump itself: it gives an assigned GOTO a target
  ComputedGoto,
  ArithmeticIf,
  Transfer, ///< ERR=, END= and EOR=
  AlternateReturn,
};

struct LoopRange {
  std::string variable, lower, upper, step;
};

struct Loop {
  Label endLabel = 0;
  bool concurrent = false;
  std::vector<LoopRange> ranges; ///< None for DO WHILE and an endless DO.
  std::string mask;
  std::string indexType; ///< If the header of a DO CONCURRENT gives one.
};

struct Variable {
  std::string name;
  bool array = false;
  bool plain = false; ///< A numeric or logical scalar that is always there to be read.
  bool constant = false;
  std::string bounds{}, derivedType{}, value{}; ///< Squeezed. Only a constant has a value.
  std::optional<bool> isPublic{};
};

struct Statement : SourceStatement {
  Role role = Role::Declaration;
  size_t number = 0;   ///< Its place before nesting added statements.
  bool unread = false; ///< It is of no known kind, so it may jump, or start a construct.
  /// Of a unit, entry or construct, or the one that a statement leaves, assigns or jumps through.
  /// In lower case, but for a unit's or an entry's.
  std::string name;

  Opens opens = Opens::Plain;
  Loop loop;
  bool endsLoop = false; ///< It is an END DO.

  Jump jump = Jump::None;
  std::vector<Label> targets;
  size_t action = 0;    ///< Where the guarded statement of a one-line IF starts in `text`.
  bool assigns = false; ///< To the whole of the variable `name`.

  bool recursive = false;
  std::vector<Variable> variables;
  bool savesAll = false;
  bool implicitNone = false;
  bool usesModule = false;

  Meter meter;
  Parallel parallel;

  /// Not in the source: the END DO of a labelled DO, or a PROGRAM or an end directive that was
  /// optional.
  bool implied = false;
  size_t parent = nowhere; ///< The statement that opens the construct or unit around this one.
  size_t block = nowhere;  ///< That, or the ELSE or CASE that this one comes under.
  size_t last = nowhere;   ///< The end of what this statement opens; else itself.

  bool isMeter(Verb verb) const { return role == Role::Meter && meter.verb == verb; }
  bool isParallel(Parallel::Form form) const {
    return role == Role::Parallel && parallel.form == form;
  }
  bool isDirective() const {
    return role == Role::Meter || role == Role::Parallel || role == Role::Hint;
  }
  bool isUnit() const { return role == Role::Procedure || role == Role::Module; }
};

using Outline = std::vector<Statement>;

/// Statements that have only their text.
inline Outline outlineOf(std::vector<SourceStatement> statements) {
  Outline outline(statements.size());
  for (size_t i = 0; i < outline.size(); ++i)
    static_cast<SourceStatement &>(outline[i]) = std::move(statements[i]);
  return outline;
}

} // namespace pragmeter::fortran
