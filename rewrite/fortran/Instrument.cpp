#include "rewrite/fortran/Instrument.h"

#include "rewrite/fortran/Calls.h"
#include "rewrite/fortran/Jumps.h"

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

/// In `if (c) call mpi_x(...)`, only the call is measured.
bool isGuardedCall(const Program &program, const Region &region) {
  return !region.meter->mpiCall.empty() && program[region.last].action != 0;
}

void addStart(const Program &program, const Region &region, Edits &edits) {
  const Calls calls(program, region);
  if (region.kind == PRAGMETER_SITE_FUNCTION)
    return append(edits[region.first].prologue, calls.start());
  if (const Statement &call = program[region.last]; isGuardedCall(program, region)) {
    Edit &edit = edits[region.last];
    edit.before.push_back({call.text.substr(0, call.action) + " then", call.firstLine});
    edit.text = call.text.substr(call.action);
    return append(edit.before, calls.start());
  }
  append(edits[region.first].before, calls.start());
  if (region.counting.way == Way::Counter || region.counting.way == Way::Reduction)
    append(edits[region.counting.loops.back()].after, calls.countIteration());
  addClauses(program, region, calls, edits);
}

void addStop(const Program &program, const Region &region, Edits &edits) {
  if (region.kind == PRAGMETER_SITE_ADD)
    return;
  const Calls calls(program, region);
  Code &code = region.kind == PRAGMETER_SITE_FUNCTION ? edits[region.unit->bodyEnd].prologue
                                                      : edits[region.last].after;
  append(code, calls.keepResults());
  append(code, calls.stop());
  if (isGuardedCall(program, region))
    code.push_back({"end if", region.line});
}

void instrumentUnit(Program &program, std::span<const Region> regions, Edits &edits) {
  const Unit &unit = *regions.front().unit;
  editJumps(program, unit, regions, edits);
  for (const Region &region : regions)
    addStart(program, region, edits);
  for (auto region = regions.rbegin(); region != regions.rend(); ++region)
    addStop(program, *region, edits);

  Code declarations = interfacesFor(program, unit, edits);
  for (const Region &region : regions)
    append(declarations, Calls(program, region).declarations());
  Code &prologue = edits[unit.body].prologue;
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
