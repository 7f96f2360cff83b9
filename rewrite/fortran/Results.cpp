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

/// Where a unit, with its internal procedures, uses each name.
class Uses {
public:
  Uses(const Program &program, const Unit &unit) : fixedForm(program.dialect.fixedForm) {
    for (size_t i = unit.start; i < program[unit.start].last; ++i)
      if (program[i].role != Role::Declaration)
        for (const std::string &word : wordsIn(program[i].text))
          // In fixed form, a name may be joined to the keywords beside it.
          for (size_t start = 0; start < (fixedForm ? word.size() : 1); ++start)
            spans.try_emplace(word.substr(start), Span{i, i}).first->second.last = i;
  }

  bool areOutside(const Region &region, const std::string &name) const {
    for (auto use = spans.lower_bound(name);
         use != spans.end() && (fixedForm ? use->first.starts_with(name) : use->first == name);
         ++use)
      if (!region.contains(use->second.first) || !region.contains(use->second.last))
        return true;
    return false;
  }

private:
  struct Span {
    size_t first, last;
  };

  bool fixedForm;
  std::map<std::string, Span> spans;
};

std::vector<std::string> resultsOf(const Program &program, const Region &region, const Uses &uses) {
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
        uses.areOutside(region, name))
      names.push_back(name);
  return names;
}

} // namespace

void findResults(const Program &program, std::vector<Region> &regions) {
  std::map<const Unit *, Uses> byUnit;
  for (Region &region : regions)
    if (!region.meter->choice)
      region.results = resultsOf(
          program, region, byUnit.try_emplace(region.unit, program, *region.unit).first->second);
}

} // namespace pragmeter::fortran
