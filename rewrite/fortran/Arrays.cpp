#include "rewrite/fortran/Arrays.h"

#include "rewrite/fortran/names/Expressions.h"
#include "rewrite/source/Code.h"

namespace pragmeter::fortran {
namespace {

/// The arrays that the reductions in some code go over.
std::vector<Shape> reducedIn(const Scope &scope, std::string_view code) {
  std::vector<Shape> shapes;
  for (const Reference &call : callsIn(scope, code)) {
    if (!call.isReduction() || call.arguments.empty())
      continue;
    Shape shape = call.name == "matmul" ? call.shape : shapeOf(scope, call.arguments.front());
    if (call.name == "dot_product")
      shape.elements = least(shape.elements, shapeOf(scope, call.arguments.back()).elements);
    if (isOneOf(call.name, {"all", "any", "findloc"})) // They stop early.
      shape.variable = "";
    if (shape.isArray)
      shapes.push_back(shape);
  }
  return shapes;
}

Shape shapeOfForall(const Scope &scope, std::string_view header) {
  std::vector<Extent> extents;
  for (const std::string_view item : itemsOf(header))
    if (const size_t equals = item.find('=');
        equals != item.npos && equals + 1 < item.size() && findOutside(item, ":") != item.npos)
      extents.push_back(extentsOf(scope, item.substr(equals + 1)).front());
  return {true, productOf(extents)};
}

/// Whether the size of `array`, asked after an assignment to `target`, is what the statement went
/// over. An assignment to a derived type may be the user's own procedure.
bool canAskSize(const Scope &scope, std::string_view array, const Reference &target) {
  for (std::string_view rest = array; rest.find('(') != rest.npos;) {
    rest.remove_prefix(rest.find('('));
    const std::optional<std::string_view> subscripts = consumeGroup(rest);
    if (!subscripts || mentions(*subscripts, target.name))
      return false;
  }
  return (!target.symbol || target.symbol->derivedType.empty()) && callsIn(scope, array).empty() &&
         !mentions(array, "size");
}

bool reducesLong(const Scope &scope, std::string_view code) {
  return std::ranges::any_of(reducedIn(scope, code), &Shape::isLong);
}

/// As in `merge(sum(w), 0, present(w))`, which compilers let pass without `w`.
bool maySkipOperands(std::string_view code) {
  return mentions(code, "merge") || mentions(code, "and") || mentions(code, "or") ||
         code.find('?') != code.npos;
}

std::optional<ArrayLoop> loopOfAction(const Scope &scope, const Parts &parts) {
  const Covers covers = parts.condition.empty() ? Covers::All : Covers::Action;
  std::string_view rest = parts.action;
  if (parts.target.empty()) {
    const std::string_view keyword = consumeAny(rest, {"where", "forall"});
    const std::string_view header = consumeGroup(rest).value_or("");
    if (keyword.empty())
      return reducesLong(scope, parts.action) ? std::optional(ArrayLoop{true}) : std::nullopt;
    const Shape shape = keyword == "where" ? Shape{true, shapeOf(scope, header).elements}
                                           : shapeOfForall(scope, header);
    return ArrayLoop{shape.isLong(), covers};
  }

  const Reference target = consumeReference(scope, rest);
  std::vector<Shape> loops = reducedIn(scope, parts.value);
  const bool mayBeSkipped = !loops.empty() && maySkipOperands(parts.value);
  if (Shape assigned = target.shape; assigned.isArray && !target.isCall) {
    assigned.elements = least(assigned.elements, shapeOf(scope, parts.value).elements);
    loops.push_back(assigned);
  }
  if (loops.empty())
    return std::nullopt;
  ArrayLoop loop{std::ranges::any_of(loops, &Shape::isLong), covers};
  if (const std::string_view array = loops.front().variable;
      loops.size() == 1 && !mayBeSkipped && !array.empty() && canAskSize(scope, array, target))
    loop.counted = array;
  return loop;
}

} // namespace

Parts::Parts(const Statement &statement)
    : action(squeezed(std::string_view(statement.code).substr(statement.action))),
      onlyJumps(statement.jump == Jump::Exit || statement.jump == Jump::Cycle ||
                statement.jump == Jump::Return || statement.jump == Jump::Goto) {
  if (statement.action)
    condition = squeezed(statement.code.substr(0, statement.action)).substr(std::size("if") - 1);
  if (statement.role == Role::Open && !statement.name.empty())
    action.erase(0, statement.name.size() + 1);
  if (std::string_view test = action; statement.role == Role::Open && consume(test, "if")) {
    condition = test.substr(0, test.rfind(')') + 1);
    action.clear();
  }
  conditionDetaches = !condition.empty() && !statement.label;
  std::string_view rest = action;
  consumeReference(Scope(), rest);
  if (statement.role == Role::Action && !rest.starts_with("=>") && consume(rest, "=")) {
    target = action.substr(0, action.size() - rest.size() - 1);
    value = rest;
  }
}

std::optional<ArrayLoop> arrayLoopOf(const Program &program, const Statement &statement) {
  // Its statements can hold no regions.
  if (statement.isParallel(Parallel::Form::Block) && !statement.parallel.inactive &&
      statement.parallel.name.ends_with("workshare"))
    return ArrayLoop{true, Covers::All};
  if (statement.role != Role::Action && statement.role != Role::Open &&
      statement.role != Role::Middle)
    return std::nullopt;
  const Scope &scope = program.scopes.of(statement);
  const Parts parts(statement);
  if (!reducesLong(scope, parts.condition))
    return loopOfAction(scope, parts);
  if (!parts.target.empty() || parts.onlyJumps)
    return ArrayLoop{true, Covers::All};
  return ArrayLoop{true, parts.conditionDetaches ? std::optional(Covers::Condition) : std::nullopt};
}

} // namespace pragmeter::fortran
