#include "rewrite/fortran/Instrument.h"

#include "rewrite/fortran/Calls.h"
#include "rewrite/fortran/Jumps.h"
#include "rewrite/source/Code.h"

#include <algorithm>

namespace pragmeter::fortran {
namespace {

using Way = Counting::Way;

/// Our variables are named in each OpenMP construct around them, so no default() applies to them.
void addClauses(const Program &program, const Region &region, const Calls &calls, Edits &edits) {
  if (region.counting.way == Way::Reduction)
    edits[region.counting.directive].clauses.push_back(calls.reductionClause());
  for (size_t at = program[region.first].parent; at != region.unit->start;
       at = program[at].parent) {
    const Parallel &around = program[at].parallel;
    if (around.takesShared)
      edits[at].clauses.push_back(calls.sharedClause());
    if (around.takesPrivate)
      for (const std::string &clause : calls.privateClauses())
        edits[at].clauses.push_back(clause);
  }
}

/// Has the IF below the region test a variable, which the region sets. The statement itself
/// changes, because its jumps are edited from its text.
void detachCondition(Program &program, const Region &region, Edits &edits) {
  size_t index = region.first;
  while (program[index].isDirective())
    ++index;
  Statement &statement = program.outline[index];
  const size_t first = statement.code.find('(') + 1;
  const size_t length = findOutside(std::string_view(statement.code).substr(first), ")");
  const std::string variable = Calls(program, region).conditionVariable();
  edits[region.first].after.push_back(
      {variable + " = " + statement.text.substr(first, length), statement.firstLine});
  statement.text.replace(first, length, variable);
  statement.code.replace(first, length, variable);
  if (statement.action)
    statement.action += variable.size() - length;
  edits[index].text = statement.text;
}

void addStart(const Program &program, const Region &region, Edits &edits) {
  const Calls calls(program, region);
  if (region.kind == PRAGMETER_SITE_FUNCTION)
    return append(edits[region.first].prologue, calls.start());
  addClauses(program, region, calls, edits);
  if (const Statement &call = program[region.last];
      region.meter->subject.covers == Covers::Action) {
    Edit &edit = edits[region.last];
    edit.before.push_back({call.text.substr(0, call.action) + " then", call.firstLine});
    edit.text = call.text.substr(call.action);
    return append(edit.before, calls.start());
  }
  append(edits[region.first].before, calls.start());
  if (region.counting.way == Way::Counter || region.counting.way == Way::Reduction)
    append(edits[region.counting.loops.back()].after, calls.countIteration());
}

void addStop(const Program &program, const Region &region, Edits &edits) {
  if (region.kind == PRAGMETER_SITE_ADD)
    return;
  const Calls calls(program, region);
  Code &code = region.kind == PRAGMETER_SITE_FUNCTION ? edits[region.unit->bodyEnd].prologue
                                                      : edits[region.last].after;
  append(code, calls.countElements());
  append(code, calls.keepResults());
  append(code, calls.stop());
  if (region.meter->subject.covers == Covers::Action)
    code.push_back({"end if", region.line});
}

void instrumentUnit(Program &program, std::span<const Region> regions, Edits &edits) {
  const Unit &unit = *regions.front().unit;
  for (const Region &region : regions)
    if (region.meter->subject.covers == Covers::Condition)
      detachCondition(program, region, edits);
  editJumps(program, unit, regions, edits);
  for (const Region &region : regions)
    addStart(program, region, edits);
  for (auto region = regions.rbegin(); region != regions.rend(); ++region)
    addStop(program, *region, edits);

  Code declarations = interfacesFor(program, unit, edits);
  for (const Region &region : regions)
    append(declarations, Calls(program, region).declarations());
  Code &prologue = edits[unit.doubtful].prologue;
  prologue.insert(prologue.begin(), declarations.begin(), declarations.end());
}

} // namespace

Edits instrument(Program &program, const std::vector<Region> &regions) {
  Edits edits;
  for (auto first = regions.begin(); first != regions.end();) {
    const auto end = std::find_if(first, regions.end(),
                                  [&](const Region &region) { return region.unit != first->unit; });
    instrumentUnit(program, {first, end}, edits);
    first = end;
  }
  return edits;
}

} // namespace pragmeter::fortran
