#include "rewrite/fortran/PureCalls.h"

#include "rewrite/fortran/Inlining.h"
#include "rewrite/source/Code.h"
#include "sites/directive/AutoOptions.h"

namespace pragmeter::fortran {

PureCalls::PureCalls(const Program &program, const Units &units) : program(program) {
  for (const auto &[start, unit] : units)
    byHeader[program[start].number] = &unit;
}

std::optional<PureCall> PureCalls::in(size_t statement) {
  Parts parts(program[statement]);
  std::optional<PureCall> whole = in(statement, parts);
  if (!whole || whole->covers || !parts.conditionDetaches)
    return whole;
  parts.onlyJumps = true;
  parts.action.clear();
  std::optional<PureCall> condition = in(statement, parts);
  if (!condition || !condition->covers || condition->isLong != whole->isLong)
    return whole;
  condition->covers = Covers::Condition;
  return condition;
}

std::optional<PureCall> PureCalls::in(size_t statement, const Parts &parts) {
  const std::vector<CallSite> calls = callSitesIn(program, statement, parts);
  bool isAlone = !parts.target.empty() || parts.onlyJumps ||
                 std::ranges::any_of(calls, &CallSite::isSubroutine);
  PureCall result;
  for (const CallSite &call : calls) {
    const std::vector<const Scope *> procedures = call.procedures();
    if (procedures.empty() || !std::ranges::all_of(procedures, &Scope::pure)) {
      isAlone &= call.isIntrinsic();
      continue;
    }
    const bool isLongCall = isLong(call);
    if (isLongCall && !result.isLong)
      result = {.isLong = true};
    if (isLongCall != result.isLong || mentions(result.name, call.name))
      continue;
    (result.name += result.name.empty() ? "" : ", ") += call.name;
    if (!result.doubt)
      result.doubt = doubtOf(call, isLongCall);
    if (!result.covers)
      result.covers = call.isInCondition || parts.condition.empty() ? Covers::All : Covers::Action;
    for (const Scope *procedure : procedures)
      if (procedure->header)
        result.callees.push_back(byHeader.at(procedure->header));
  }
  if (!isAlone)
    result.covers.reset();
  return result.name.empty() ? std::nullopt : std::optional(result);
}

const char *PureCalls::doubtOf(const CallSite &call, bool isLongCall) const {
  if (!isLongCall)
    return skipping::small;
  if (isPerElement(program, call))
    return "it works on one element, row or column in each iteration of its loop";
  return isInvariant(program, call) ? "the compiler may move it out of its loop" : nullptr;
}

/// Where the body cannot be seen, or which one is meant, the arguments have to tell.
bool PureCalls::isLong(const CallSite &call) {
  const auto isSeenLong = [&](const Scope *procedure) {
    return procedure->header && isLong(*byHeader.at(procedure->header));
  };
  // An elemental function is a part of its statement's loop.
  const auto mayBeLong = [&](const Scope *procedure) {
    return procedure->elemental ? call.isSubroutine : !procedure->header || isSeenLong(procedure);
  };
  const std::vector<const Scope *> procedures = call.procedures();
  return std::ranges::all_of(procedures, isSeenLong) ||
         (std::ranges::any_of(procedures, mayBeLong) && takesLongArray(program, call));
}

bool PureCalls::isLong(const Unit &unit) {
  const auto [entry, isNew] = longUnits.try_emplace(&unit, false);
  if (isNew)
    entry->second = !isLikelyInlined(program, unit);
  for (size_t i = unit.body; isNew && !entry->second && i < unit.bodyEnd; ++i)
    if (const std::optional<PureCall> call = in(i))
      entry->second = call->isLong;
  return entry->second;
}

} // namespace pragmeter::fortran
