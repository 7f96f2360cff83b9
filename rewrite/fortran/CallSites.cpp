#include "rewrite/fortran/CallSites.h"

#include "rewrite/source/Code.h"

namespace pragmeter::fortran {
namespace {

size_t loopAround(const Program &program, size_t statement) {
  size_t loop = program[statement].parent;
  while (loop != nowhere && program[loop].role != Role::Do)
    loop = program[loop].parent;
  return loop;
}

const LoopChanges &changesIn(const Program &program, size_t loop) {
  const auto [entry, isNew] = program.loopChanges.try_emplace(program[loop].number);
  LoopChanges &changes = entry->second;
  if (!isNew)
    return changes;
  for (const LoopRange &range : program[loop].loop.ranges)
    changes.whole.insert(range.variable);
  for (size_t i = loop; i < program[loop].last; ++i) {
    if (program[i].assigns)
      changes.whole.insert(program[i].name);
    const Parts parts(program[i]);
    if (std::string_view target = parts.target; !target.empty())
      changes.targets.emplace(consumeName(target));
    else
      changes.doesMore |= program[i].role == Role::Action && !parts.onlyJumps;
  }
  return changes;
}

bool mentionsAny(std::string_view code, const std::set<std::string> &names) {
  return std::ranges::any_of(wordsIn(code),
                             [&](const std::string &word) { return names.contains(word); });
}

bool variesIn(const Program &program, size_t loop, std::string_view code) {
  return loop != nowhere && mentionsAny(code, changesIn(program, loop).whole);
}

bool hasLongComponent(const Scope &scope, std::string_view object) {
  const Symbol *variable = consumeReference(scope, object).symbol;
  for (const Scope *type = variable ? variable->members() : nullptr; type; type = type->host)
    for (const auto &[name, component] : type->symbols)
      if (Shape{!component.extents.empty(), productOf(component.extents)}.isLong())
        return true;
  return false;
}

struct Arguments {
  bool hasArray = false, hasLongArray = false;
  bool hasSlice = false; ///< A row or a column that the loop around the call moves on.
  bool hasVaryingScalar = false;
};

Arguments argumentsOf(const Program &program, const CallSite &call) {
  const Scope &scope = program.scopes.of(program[call.statement]);
  const size_t loop = loopAround(program, call.statement);
  const bool takesObjects =
      call.isSubroutine && std::ranges::none_of(call.procedures(), &Scope::elemental);
  Arguments found{.hasLongArray = takesObjects && hasLongComponent(scope, call.object)};
  for (const std::string_view argument : call.arguments) {
    const Shape shape = shapeOf(scope, argument);
    const bool isSlice =
        shape.isArray && std::ranges::count(argument, ':') == 1 &&
        variesIn(program, loop, argument.substr(std::min(argument.find('('), argument.size())));
    found.hasArray |= shape.isArray;
    found.hasSlice |= isSlice;
    found.hasLongArray |=
        (shape.isLong() && !isSlice) || (takesObjects && hasLongComponent(scope, argument));
    found.hasVaryingScalar |= !shape.isArray && variesIn(program, loop, argument);
  }
  return found;
}

} // namespace

std::vector<const Scope *> CallSite::procedures() const {
  return symbol ? symbol->procedures() : std::vector<const Scope *>();
}

std::vector<CallSite> callSitesIn(const Program &program, size_t statement, const Parts &parts) {
  const Role role = program[statement].role;
  if (role != Role::Action && role != Role::Open && role != Role::Middle && role != Role::Do)
    return {};
  const Scope &scope = program.scopes.of(program[statement]);
  std::vector<CallSite> calls;
  for (const Reference &call : callsIn(scope, parts.condition))
    calls.push_back({call, statement, false, true});
  std::string_view rest = parts.action;
  if (role == Role::Action && parts.target.empty() && consume(rest, "call")) {
    std::string_view designator = rest;
    calls.push_back({consumeReference(scope, designator), statement, true});
    rest.remove_prefix(std::min(rest.find('(', calls.back().object.size()), rest.size()));
  }
  for (const Reference &call : callsIn(scope, rest))
    calls.push_back({call, statement});
  return calls;
}

bool takesLongArray(const Program &program, const CallSite &call) {
  const Arguments arguments = argumentsOf(program, call);
  return arguments.hasLongArray || arguments.hasSlice;
}

bool isPerElement(const Program &program, const CallSite &call) {
  const size_t loop = loopAround(program, call.statement);
  if (loop == nowhere)
    return false;
  const Arguments arguments = argumentsOf(program, call);
  if (arguments.hasSlice || !arguments.hasLongArray)
    return arguments.hasArray || arguments.hasVaryingScalar;
  // `interpolate(table, x)` is, but `call advance(grid, time)` in an outermost loop is not.
  return arguments.hasVaryingScalar &&
         ((!call.isSubroutine && !call.shape.isLong()) || loopAround(program, loop) != nowhere);
}

bool isInvariant(const Program &program, const CallSite &call) {
  const size_t loop = loopAround(program, call.statement);
  if (loop == nowhere || call.isSubroutine || call.shape.isArray)
    return false;
  std::string named(call.object);
  for (const std::string_view argument : call.arguments)
    (named += ',') += argument;
  const LoopChanges &changes = changesIn(program, loop);
  return !changes.doesMore && !mentionsAny(named, changes.targets) &&
         !mentionsAny(named, changes.whole);
}

std::set<size_t> findCalledOnPieces(const Program &program) {
  std::set<size_t> onPieces, otherwise;
  for (size_t i = 0; i < program.outline.size(); ++i) {
    const Parts parts(program[i]);
    for (const CallSite &call : callSitesIn(program, i, parts))
      for (const Scope *procedure : call.procedures()) {
        if (!procedure->header)
          continue;
        const Arguments arguments = argumentsOf(program, call);
        const bool takesPieces =
            loopAround(program, i) != nowhere && arguments.hasArray && !arguments.hasLongArray;
        (takesPieces ? onPieces : otherwise).insert(procedure->header);
      }
  }
  std::erase_if(onPieces, [&](size_t header) { return otherwise.contains(header); });
  return onPieces;
}

} // namespace pragmeter::fortran
