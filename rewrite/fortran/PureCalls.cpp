#include "rewrite/fortran/PureCalls.h"

#include "rewrite/fortran/Inlining.h"
#include "rewrite/source/Code.h"

namespace pragmeter::fortran {
namespace {

bool isPure(const Reference &call) {
  const auto procedures = call.symbol ? call.symbol->procedures() : std::vector<const Scope *>();
  return !procedures.empty() && std::ranges::all_of(procedures, &Scope::pure);
}

/// In itself, or in a component of its own.
bool holdsLongArray(const Scope &scope, std::string_view argument) {
  if (shapeOf(scope, argument).isLong())
    return true;
  const Symbol *variable = consumeReference(scope, argument).symbol;
  for (const Scope *type = variable ? variable->members() : nullptr; type; type = type->host)
    for (const auto &[name, component] : type->symbols)
      if (Shape{!component.extents.empty(), productOf(component.extents)}.isLong())
        return true;
  return false;
}

} // namespace

PureCalls::PureCalls(const Program &program, const Units &units) : program(program) {
  for (const auto &[start, unit] : units)
    byHeader[program[start].number] = &unit;
}

std::optional<PureCall> PureCalls::in(size_t index) {
  const Statement &statement = program[index];
  if (statement.role != Role::Action && statement.role != Role::Open &&
      statement.role != Role::Middle && statement.role != Role::Do)
    return std::nullopt;
  Parts parts(statement);
  std::optional<PureCall> whole = in(index, parts);
  if (!whole || whole->covers || !parts.conditionDetaches)
    return whole;
  parts.action.clear();
  parts.onlyJumps = true;
  std::optional<PureCall> condition = in(index, parts);
  if (!condition || !condition->covers || condition->isLong != whole->isLong)
    return whole;
  condition->covers = Covers::Condition;
  return condition;
}

std::optional<PureCall> PureCalls::in(size_t index, const Parts &parts) {
  const Statement &statement = program[index];
  const Scope &scope = program.scopes.of(statement);
  std::vector<Reference> calls = callsIn(scope, parts.condition);
  const size_t inCondition = calls.size();
  std::string_view rest = parts.action;
  const bool isCall =
      statement.role == Role::Action && parts.target.empty() && consume(rest, "call");
  if (std::string_view designator = rest; isCall) {
    calls.push_back(consumeReference(scope, designator));
    rest.remove_prefix(std::min(rest.find('(', calls.back().object.size()), rest.size()));
  }
  std::ranges::move(callsIn(scope, rest), std::back_inserter(calls));

  PureCall result;
  bool isAlone = isCall || !parts.target.empty() || parts.onlyJumps;
  for (size_t i = 0; i < calls.size(); ++i) {
    const Reference &call = calls[i];
    if (!isPure(call)) {
      isAlone &= call.isIntrinsic();
      continue;
    }
    const bool isSubroutine = isCall && i == inCondition;
    const bool isLongCall = isLong(call, index, isSubroutine);
    if (isLongCall && !result.isLong)
      result = {.name = "", .isLong = true};
    if (isLongCall != result.isLong || mentions(result.name, call.name))
      continue;
    (result.name += result.name.empty() ? "" : ", ") += call.name;
    result.isInvariant |=
        isLongCall && !isSubroutine && !call.shape.isArray && isInvariant(call, index);
    if (!result.covers)
      result.covers = i < inCondition || parts.condition.empty() ? Covers::All : Covers::Action;
    for (const Scope *procedure : call.symbol->procedures())
      if (procedure->header)
        result.callees.push_back(byHeader.at(procedure->header));
  }
  if (!isAlone)
    result.covers.reset();
  return result.name.empty() ? std::nullopt : std::optional(result);
}

/// Where the body cannot be seen, or which one is meant, the arguments have to tell.
bool PureCalls::isLong(const Reference &call, size_t statement, bool isSubroutine) {
  const Scope &scope = program.scopes.of(program[statement]);
  const std::vector<const Scope *> procedures = call.symbol->procedures();
  const auto isSeenLong = [&](const Scope *procedure) {
    return procedure->header && isLong(*byHeader.at(procedure->header));
  };
  if (std::ranges::all_of(procedures, isSeenLong))
    return true;
  // An elemental function is a part of its statement's loop.
  if (std::ranges::none_of(procedures, [&](const Scope *procedure) {
        return procedure->elemental ? isSubroutine : !procedure->header || isSeenLong(procedure);
      }))
    return false;
  const bool takesObjects = isSubroutine && std::ranges::none_of(procedures, &Scope::elemental);
  bool takesLongArray = takesObjects && holdsLongArray(scope, call.object);
  for (const std::string_view argument : call.arguments) {
    const Shape shape = shapeOf(scope, argument);
    // As `x` in `interpolate(table, x)`, which works on an element at a time.
    if (!isSubroutine && !shape.isArray && variesInLoop(argument, statement))
      return false;
    takesLongArray |= takesObjects ? holdsLongArray(scope, argument) : shape.isLong();
  }
  return takesLongArray;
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

size_t PureCalls::loopAround(size_t statement) const {
  size_t loop = program[statement].parent;
  while (loop != nowhere && program[loop].role != Role::Do)
    loop = program[loop].parent;
  return loop;
}

/// Whether the loop only assigns, and to nothing that the call names.
bool PureCalls::isInvariant(const Reference &call, size_t statement) const {
  const size_t loop = loopAround(statement);
  if (loop == nowhere)
    return false;
  std::string named(call.object);
  for (const std::string_view argument : call.arguments)
    (named += ',') += argument;
  for (size_t i = loop; i < program[loop].last; ++i) {
    const Parts parts(program[i]);
    std::string_view target = parts.target;
    if (target.empty() ? program[i].role == Role::Action && !parts.onlyJumps
                       : mentions(named, consumeName(target)))
      return false;
  }
  return !variesInLoop(named, statement);
}

bool PureCalls::variesInLoop(std::string_view argument, size_t statement) const {
  const size_t loop = loopAround(statement);
  if (loop == nowhere)
    return false;
  for (size_t i = loop; i < program[loop].last; ++i)
    if (program[i].assigns && mentions(argument, program[i].name))
      return true;
  return std::ranges::any_of(program[loop].loop.ranges, [&](const LoopRange &range) {
    return mentions(argument, range.variable);
  });
}

} // namespace pragmeter::fortran
