// Binds each directive to the statements that it measures, and checks that they can be measured.
#pragma once

#include "pragmeter/abi.h"
#include "rewrite/fortran/Unit.h"

namespace pragmeter::fortran {

/// How a loop's iterations are found.
struct Counting {
  enum class Way {
    None,      ///< They are reported as not measured.
    Counter,   ///< A statement at the top of the body counts them.
    Reduction, ///< Likewise, and a clause on `directive` sums the threads' counts.
    Formula,   ///< From the bounds, where the body must stay as it is.
    DryRun,    ///< By empty copies of the loops, where no formula gives them.
    Size,      ///< From the array of a statement that works on one.
  };
  Way way = Way::None;
  size_t directive = nowhere;
  std::vector<size_t> loops; ///< The DO statements of the nest that counts as one loop.
};

/// A region, or an `add` directive.
struct Region {
  const Meter *meter = nullptr;
  const Unit *unit = nullptr;
  pragmeter_site_kind kind = PRAGMETER_SITE_BLOCK;
  unsigned number = 0; ///< Tells the variables of the file's regions apart.
  unsigned ordinal = 0;
  /// The statements inside. The first is the directive itself, except for a procedure.
  size_t first = 0, last = 0;
  size_t line = 0; ///< Where the measured code starts, as an index into the source's lines.
  /// Every thread of a team enters, and the clauses give the work of them all.
  bool sharedByTeam = false;
  Counting counting;
  /// The ENTRY statements of an automatic procedure, each of which is a site of its own.
  std::vector<size_t> entries;
  /// The scalars whose calculation an optimiser could otherwise move past the stop.
  std::vector<std::string> results;

  /// What sets its id apart. Directives do not renumber automatic sites, nor the other way round.
  std::string identity() const {
    return meter->choice ? "\nauto " + std::to_string(kind) + meter->subject.name : meter->name;
  }
  bool contains(size_t statement) const { return first <= statement && statement <= last; }
};

/// Outer regions come before those inside them.
std::vector<Region> findRegions(Program &program, const Units &units);

/// `target` is a DO statement or a directive that governs one.
Counting chooseCounting(const Program &program, const Unit &unit, size_t target);

/// Sets the `results` of those that a directive asks for.
void findResults(const Program &program, std::vector<Region> &regions);

} // namespace pragmeter::fortran
