#include "rewrite/fortran/Region.h"
#include "rewrite/source/Text.h"

namespace pragmeter::fortran {
namespace {

struct Assignments {
  bool always = false;   ///< One of them runs on every way through the region.
  bool allUpdate = true; ///< Each reads the variable, which so had a value before.
  bool ordinaryScope = true;

  /// Reading it at the end must not read what was never set.
  bool defineIt() const { return ordinaryScope && (always || allUpdate); }
};

/// Inside these, a name may mean another variable than it does at the region's end.
bool changesScope(const Statement &construct) {
  return construct.role == Role::Parallel || construct.loop.concurrent ||
         (construct.role == Role::Open && construct.opens != Opens::Plain);
}

bool isPlainScalar(const Unit &unit, const std::string &name) {
  if (const auto local = unit.variables.find(name); local != unit.variables.end())
    return local->second.plain;
  return !unit.find(name) && !unit.implicitNone && !unit.hasUnseenNames;
}

bool isUsedOutside(const Program &program, const Region &region, const std::string &name) {
  for (size_t i = region.unit->start; i < program[region.unit->start].last; ++i) {
    const Statement &statement = program[i];
    if (region.contains(i) || statement.role == Role::Declaration)
      continue;
    // In fixed form, a name may be joined to the keyword before it.
    if (program.dialect.fixedForm ? lower(statement.text).find(name) != std::string::npos
                                  : mentions(statement.text, name))
      return true;
  }
  return false;
}

} // namespace

std::vector<std::string> resultsToKeep(const Program &program, const Region &region) {
  std::map<std::string, Assignments> assigned;
  bool straight = true;
  for (size_t i = region.first; i <= region.last; ++i) {
    const Statement &statement = program[i];
    straight &= statement.targets.empty() && statement.role != Role::Entry;
    if (!statement.assigns)
      continue;
    Assignments &found = assigned[statement.name];
    const std::string_view action = std::string_view(statement.text).substr(statement.action);
    found.allUpdate &= mentions(action.substr(action.find('=')), statement.name);
    found.always |= straight && !statement.action && !region.contains(statement.parent);
    for (size_t around = statement.parent; region.contains(around); around = program[around].parent)
      found.ordinaryScope &= !changesScope(program[around]);
  }

  // Each costs a call inside the region.
  constexpr size_t limit = 8;
  std::vector<std::string> names;
  for (const auto &[name, assignments] : assigned)
    if (names.size() < limit && assignments.defineIt() && isPlainScalar(*region.unit, name) &&
        isUsedOutside(program, region, name))
      names.push_back(name);
  return names;
}

} // namespace pragmeter::fortran
