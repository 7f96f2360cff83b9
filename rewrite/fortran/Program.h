// A file on its way through the rewriter:
//
//   parse -> addDirectives -> chooseSites -> nest -> findRegions -> instrument -> print
#pragma once

#include "rewrite/fortran/names/Scopes.h"
#include "rewrite/source/ExpandedFile.h"
#include "sites/directive/SourceDigests.h"

#include <map>
#include <set>

namespace pragmeter::fortran {

/// What the statements of a loop change.
struct LoopChanges {
  std::set<std::string> whole;   ///< Its indices, and the variables that it assigns as a whole.
  std::set<std::string> targets; ///< The variables that it assigns to, if only in part.
  bool doesMore = false;         ///< Than to assign and to jump.
};

struct Program {
  Dialect dialect;
  ExpandedFile source;
  Outline outline;
  Scopes scopes;
  /// The lines of our directives. The output omits them, so that it can be rewritten again.
  std::set<size_t> meterLines;
  std::set<std::pair<size_t, std::string>> errors, warnings;
  std::map<size_t, std::string> refusedChoices;
  std::map<std::string, unsigned> parameters; ///< The largest value that each name has anywhere.
  mutable SourceDigests digests;
  mutable std::map<size_t, LoopChanges> loopChanges; ///< By the `number` of a DO, once asked for.
  std::string build; ///< The text of pragmeter_site::build, if known.

  const Statement &operator[](size_t index) const { return outline[index]; }

  void error(size_t line, std::string message) { errors.emplace(line, std::move(message)); }
  /// An error, unless --auto made the directive.
  void refuse(const Meter &meter, size_t line, std::string message) {
    if (meter.choice)
      refusedChoices.try_emplace(*meter.choice, message.substr(0, message.find(';')));
    else
      error(line, std::move(message));
  }
  std::string placeOf(size_t line) const {
    return std::string(source.lines[line].file) + ':' + std::to_string(source.lines[line].number);
  }
};

/// Reads the directives, ours and others', from the comment lines into the outline.
void addDirectives(Program &program);

/// Gives a main program with no PROGRAM statement a start.
void completeMainProgram(Outline &outline);

/// Sets each statement's `parent`, `block` and `last`, adding the statements that are implied.
void nest(Program &program);

} // namespace pragmeter::fortran
