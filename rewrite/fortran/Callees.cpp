#include "rewrite/fortran/Callees.h"

#include "rewrite/source/Text.h"

namespace pragmeter::fortran {
namespace {

/// The subroutine's name, with any object in front; empty if this is no CALL.
std::string subroutineIn(const Statement &statement) {
  const std::string text = squeezed(std::string_view(statement.text).substr(statement.action));
  std::string_view rest = text;
  if (statement.role != Role::Action || !consume(rest, "call"))
    return "";
  std::string name;
  for (int depth = 0; const char c : rest) {
    depth += c == '(';
    if (depth == 0)
      name += c;
    depth -= c == ')';
  }
  return name.find('=') == std::string::npos ? name : "";
}

bool isIntrinsic(std::string_view name) {
  return isOneOf(name, {"abs",  "allocated", "associated", "cos", "dble", "elseif",  "exp",
                        "iand", "ieor",      "if",         "int", "ior",  "len",     "log",
                        "max",  "merge",     "min",        "mod", "nint", "present", "real",
                        "sin",  "size",      "sqrt",       "sum"});
}

class Endings {
public:
  Endings(const Program &program, const Unit &unit)
      : program(program), unit(unit), result(resultOf(program, unit)) {}

  /// Whether no more than arithmetic on the procedure's own variables follows a call in it.
  bool endsProcedure(size_t index) const {
    const Statement &statement = program[index];
    if (subroutineIn(statement).empty() && !isArithmetic(statement) && statement.role != Role::Open)
      return false;
    size_t at = index + 1;
    for (size_t steps = unit.bodyEnd - unit.body; at < unit.bodyEnd && steps > 0; --steps)
      at = passOver(at);
    return at >= unit.bodyEnd && at != nowhere;
  }

private:
  bool isArithmetic(const Statement &statement) const {
    if (!statement.assigns || statement.name == result)
      return statement.assigns;
    if (mentions(program[unit.start].text, statement.name))
      return false;
    const auto local = unit.variables.find(statement.name);
    return local != unit.variables.end() ? local->second.plain
                                         : !unit.implicitNone && !unit.find(statement.name);
  }

  /// Where control goes next, or `nowhere` if the statement does any work.
  size_t passOver(size_t index) const {
    const Statement &statement = program[index];
    switch (statement.role) {
    case Role::Middle:
      return program[statement.parent].last;
    case Role::Close:
      return program[statement.parent].role == Role::Do ? nowhere : index + 1;
    case Role::Do:
    case Role::Parallel:
    case Role::FunctionLike:
      return nowhere;
    case Role::Action:
      return calleesIn(statement, unit).empty() ? passOverAction(index) : nowhere;
    default:
      return index + 1;
    }
  }

  size_t passOverAction(size_t index) const {
    const Statement &action = program[index];
    if (isArithmetic(action) || squeezed(action.text) == "continue" ||
        (action.action && action.jump != Jump::None))
      return index + 1;
    if (action.jump == Jump::Return)
      return unit.bodyEnd;
    if (action.jump == Jump::Goto)
      for (size_t target = unit.body; target <= program[unit.start].last; ++target)
        if (program[target].label == action.targets.front())
          return target;
    if (action.jump == Jump::Exit)
      for (size_t at = action.parent; at != unit.start; at = program[at].parent)
        if (action.name.empty() ? program[at].role == Role::Do : program[at].name == action.name)
          return program[at].last + 1;
    return nowhere;
  }

  const Program &program;
  const Unit &unit;
  const std::string result;
};

/// `f(n - 1) + f(n - 2)`: the first call needs as many frames as the second.
bool forks(const Statement &statement, const Unit &unit) {
  return std::ranges::count(calleesIn(statement, unit), lower(unit.name)) > 1 &&
         std::ranges::count(statement.text, '-') > 1;
}

class LastCalls {
public:
  LastCalls(const Program &program, const Units &units) : program(program) {
    for (const auto &[start, unit] : units) {
      if (program[start].role != Role::Procedure)
        continue;
      byName.emplace(lower(unit.name), &unit);
      const Endings endings(program, unit);
      for (size_t i = unit.body; i < unit.bodyEnd; ++i)
        if (endings.endsProcedure(i) && !forks(program[i], unit))
          for (std::string &callee : calleesIn(program[i], unit))
            calls.emplace(&unit, Call{i, std::move(callee)});
    }
  }

  std::set<size_t> recurring() const {
    std::set<size_t> statements;
    for (const auto &[unit, call] : calls)
      if (std::set<const Unit *> reached; leadsTo(*unit, call.callee, reached))
        statements.insert(call.statement);
    return statements;
  }

private:
  bool leadsTo(const Unit &unit, const std::string &callee, std::set<const Unit *> &reached) const {
    // It is in another file, or behind a binding or an interface. RECURSIVE warns of that.
    if (!byName.contains(callee))
      return program[unit.start].recursive;
    for (auto [named, end] = byName.equal_range(callee); named != end; ++named) {
      if (named->second == &unit)
        return true;
      if (reached.insert(named->second).second)
        for (auto [call, last] = calls.equal_range(named->second); call != last; ++call)
          if (leadsTo(unit, call->second.callee, reached))
            return true;
    }
    return false;
  }

  struct Call {
    size_t statement;
    std::string callee;
  };

  const Program &program;
  std::multimap<std::string, const Unit *> byName;
  std::multimap<const Unit *, Call> calls;
};

} // namespace

std::vector<std::string> calleesIn(const Statement &statement, const Unit &unit) {
  if (std::string subroutine = subroutineIn(statement); !subroutine.empty())
    return {std::move(subroutine)};
  std::vector<std::string> names;
  const std::string text = squeezed(statement.text);
  for (std::string_view rest = text; findUnquoted(rest, "(") != rest.npos;) {
    const size_t open = findUnquoted(rest, "(");
    size_t start = open;
    while (start > 0 && isNameCharacter(rest[start - 1]))
      --start;
    const std::string name(rest.substr(start, open - start));
    const Variable *variable = unit.find(name);
    if (!name.empty() && !isIntrinsic(name) && !(variable && variable->array))
      names.push_back(name);
    rest.remove_prefix(open + 1);
  }
  return names;
}

bool callsItself(const Program &program, const Unit &unit, size_t first, size_t last) {
  std::set<std::string> own = {lower(unit.name)};
  for (size_t i = unit.start; i < unit.bodyEnd; ++i)
    if (program[i].role == Role::Entry)
      own.insert(lower(program[i].name));
  for (size_t i = first; i <= last; ++i)
    for (const std::string &callee : calleesIn(program[i], unit))
      if (own.contains(callee))
        return true;
  return false;
}

std::string resultOf(const Program &program, const Unit &unit) {
  constexpr std::string_view clause = ")result(";
  const std::string header = squeezed(program[unit.start].text);
  if (const size_t at = header.find(clause); at != std::string::npos)
    return header.substr(at + clause.size(), header.find(')', at + 1) - at - clause.size());
  return lower(unit.name);
}

std::set<size_t> findTailRecursion(const Program &program, const Units &units) {
  return LastCalls(program, units).recurring();
}

} // namespace pragmeter::fortran
