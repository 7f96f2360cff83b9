// A Fortran file as a flat list of statements: all that the rewriter needs of the parse tree.
#pragma once

#include "rewrite/fortran/parse/Meter.h"
#include "rewrite/source/Parallel.h"

#include <cstddef>
#include <string>
#include <vector>

namespace pragmeter::fortran {

using Label = unsigned;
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
};

struct Statement {
  Role role = Role::Declaration;
  size_t firstLine = 0; ///< Index into the source's lines.
  size_t lastLine = 0;
  size_t number = 0; ///< Its place before nesting added statements.
  Label label = 0;
  std::string text; ///< On one line, with no label or comment.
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

  bool pure = false;
  bool recursive = false;
  std::vector<Variable> variables;
  bool savesAll = false;
  bool implicitNone = false;
  bool usesModule = false;

  Meter meter;
  Parallel parallel;

  /// Not in the source: the END DO of a labelled DO, or an end directive that was optional.
  bool implied = false;
  size_t parent = nowhere; ///< The statement that opens the construct or unit around this one.
  size_t block = nowhere;  ///< That, or the ELSE or CASE that this one comes under.
  size_t last = nowhere;   ///< The end of what this statement opens; else itself.

  bool isMeter(Verb verb) const { return role == Role::Meter && meter.verb == verb; }
  bool isParallel(Parallel::Form form) const {
    return role == Role::Parallel && parallel.form == form;
  }
  bool isUnit() const { return role == Role::Procedure || role == Role::Module; }
};

using Outline = std::vector<Statement>;

} // namespace pragmeter::fortran
