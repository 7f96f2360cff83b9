#include "rewrite/fortran/Callees.h"

#include "rewrite/fortran/Folding.h"
#include "rewrite/source/Text.h"
#include "support/Cycles.h"

#include <utility>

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

using Procedures = std::multimap<std::string, const Unit *>;

/// Finds the places from which the optimiser may leave no more than arithmetic on the procedure's
/// own variables.
class Endings {
public:
  /// Conditions are taken to go either way if they are no harder to know than `foreseen`.
  Endings(const Program &program, const Unit &unit, const Procedures &procedures, Known foreseen,
          const Endings *caller = nullptr)
      : program(program), unit(unit), procedures(procedures), foreseen(foreseen), caller(caller),
        result(resultOf(program, unit)) {}

  /// Ask from the last statement to the first: what is known of later ones then mostly stands.
  bool endsProcedure(size_t index) {
    const Statement &statement = program[index];
    if (subroutineIn(statement).empty() && !isArithmetic(statement) && statement.role != Role::Open)
      return false;
    if (std::exchange(wentBack, false))
      ends.clear();
    for (; origin > index; --origin)
      if (program[origin].role == Role::Do)
        ends.erase(ends.lower_bound(origin), ends.upper_bound(program[origin].last));
    origin = index;
    return endsFrom(index + 1);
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

  bool endsFrom(size_t index) {
    if (index >= unit.bodyEnd)
      return index != nowhere;
    const auto [entry, isNew] = ends.try_emplace(index, false);
    if (isNew)
      entry->second = passesOver(index);
    return entry->second;
  }

  bool passesOver(size_t index) {
    const Statement &statement = program[index];
    switch (statement.role) {
    case Role::Open:
      return passesConstruct(index);
    case Role::Middle:
      return endsFrom(program[statement.parent].last);
    case Role::Close: // A loop around the call would make it again.
      return (program[statement.parent].role != Role::Do || statement.parent > origin) &&
             endsFrom(index + 1);
    case Role::Parallel:
    case Role::FunctionLike:
      return false;
    case Role::Do:
      return !computes(index) && endsFrom(index + 1);
    case Role::Action:
      if (!statement.action)
        return passesAction(index);
      if (const std::optional<bool> truth = constantTruth(unit, conditionOf(statement)))
        return *truth ? passesAction(index) : endsFrom(index + 1);
      return statement.jump != Jump::None || mayFold(statement)
                 ? endsFrom(index + 1) || (mayFold(statement) && passesAction(index))
                 : passesAction(index);
    default:
      return endsFrom(index + 1);
    }
  }

  /// Whether a loop assigns to the result.
  bool computes(size_t loop) const {
    for (size_t i = loop; i < program[loop].last; ++i)
      if (program[i].assigns && program[i].name == result)
        return true;
    return false;
  }

  bool mayFold(const Statement &statement) const {
    return howKnown(program, unit, conditionOf(statement)) <= foreseen;
  }

  bool passesConstruct(size_t open) {
    if (conditionOf(program[open]).empty())
      return endsFrom(open + 1);
    const bool selects = program[open].opens == Opens::Selection;
    bool all = true;
    for (size_t i = open + selects; i < program[open].last; ++i) {
      if (i != open && (program[i].role != Role::Middle || program[i].parent != open))
        continue;
      const std::string condition = selects ? "" : conditionOf(program[i]);
      const std::optional<bool> truth =
          !selects && condition.empty() ? true : constantTruth(unit, condition);
      if (truth == true)
        return all && endsFrom(i + 1);
      if (truth == false)
        continue;
      if (!mayFold(program[selects ? open : i]))
        all &= endsFrom(i + 1);
      else if (all && endsFrom(i + 1))
        return true;
    }
    return all && endsFrom(program[open].last);
  }

  bool passesAction(size_t index) {
    const Statement &action = program[index];
    if (const std::string subroutine = subroutineIn(action); !subroutine.empty())
      return mayVanish(subroutine, action) && endsFrom(index + 1);
    if (!std::ranges::all_of(calleesIn(action, unit),
                             [&](const std::string &name) { return mayVanish(name, action); }))
      return false;
    if (isArithmetic(action) || squeezed(action.text.substr(action.action)) == "continue")
      return endsFrom(index + 1);
    if (action.jump == Jump::Return)
      return true;
    if (action.jump == Jump::Goto)
      if (const auto target = unit.labelled.find(action.targets.front());
          target != unit.labelled.end()) {
        wentBack |= target->second <= index;
        return endsFrom(target->second);
      }
    if (action.jump == Jump::Exit)
      for (size_t at = action.parent; at != unit.start; at = program[at].parent)
        if (action.name.empty() ? program[at].role == Role::Do : program[at].name == action.name)
          return endsFrom(program[at].last + 1);
    return false;
  }

  /// Whether inlining may leave only arithmetic of a call, as of a trace that is off.
  bool mayVanish(const std::string &name, const Statement &call) const {
    constexpr unsigned deepest = 4;
    if (depth() == deepest)
      return false;
    const Known known = passesConstant(program, unit, call) ? Known::ByArguments : Known::Perhaps;
    for (auto [named, end] = procedures.equal_range(name); named != end; ++named)
      if (const Unit &callee = *named->second;
          !isWithin(callee) &&
          Endings(program, callee, procedures, known, this).endsFrom(callee.body))
        return true;
    return false;
  }

  unsigned depth() const { return caller ? caller->depth() + 1 : 0; }

  bool isWithin(const Unit &other) const {
    return &unit == &other || (caller && caller->isWithin(other));
  }

  const Program &program;
  const Unit &unit;
  const Procedures &procedures;
  const Known foreseen;
  const Endings *const caller;
  const std::string result;
  size_t origin = 0; ///< The call whose rest is being followed.
  bool wentBack = false;
  std::map<size_t, bool> ends;
};

/// Whether only comparisons of `counter` with constants decide if a statement runs.
bool hangsOnlyOn(const Program &program, const Unit &unit, size_t index,
                 const std::string &counter) {
  const auto compares = [&](const Statement &statement) {
    const std::string condition = conditionOf(statement);
    return condition.find_first_of("*+-") == std::string::npos &&
           std::ranges::all_of(namesIn(condition),
                               [&](const auto &name) { return name == counter; });
  };
  if (!compares(program[index]))
    return false;
  for (size_t at = program[index].parent; at != unit.start; at = program[at].parent) {
    if (program[at].role != Role::Open || !compares(program[at]))
      return false;
    for (size_t i = at; i < index; ++i)
      if (program[i].role == Role::Middle && !compares(program[i]))
        return false;
  }
  return true;
}

/// `r = f(n - 1) + f(n - 2)`. The second call may become a loop. But if only comparisons of `n`
/// with constants end the recursion, each call makes both, so their number grows exponentially with
/// the depth, and a run that ends is shallow.
bool forks(const Program &program, const Unit &unit, size_t index) {
  constexpr unsigned longestStep = 4;
  const std::string name = lower(unit.name), header = squeezed(program[unit.start].text);
  const size_t own = header.find("function" + name + '(');
  if (!program[index].assigns || own == std::string::npos)
    return false;
  const size_t first = header.find('(', own) + 1;
  const std::string counter = header.substr(first, header.find_first_of(",)", first) - first);
  const std::string text = squeezed(program[index].text.substr(program[index].action));
  std::string_view rest = std::string_view(text).substr(text.find('=') + 1);
  const auto consumeCall = [&] {
    const unsigned step =
        consume(rest, name + '(' + counter + '-') ? consumeNumber(rest).value_or(0) : 0;
    return step <= longestStep && consume(rest, ")") ? step : 0;
  };
  const unsigned one = consumeCall(), other = consume(rest, "+") ? consumeCall() : 0;
  if (!one || !other || one == other)
    return false;
  for (size_t i = unit.body; i < unit.bodyEnd; ++i) {
    const Statement &statement = program[i];
    const bool mayChangeCounter =
        statement.assigns ? statement.name == counter
                          : !subroutineIn(statement).empty() && mentions(statement.text, counter);
    if (mayChangeCounter ||
        ((i == index || statement.jump != Jump::None) && !hangsOnlyOn(program, unit, i, counter)))
      return false;
  }
  return true;
}

class LastCalls {
public:
  LastCalls(const Program &program, const Units &units) : program(program) {
    for (const auto &[start, unit] : units)
      if (program[start].role == Role::Procedure)
        byName.emplace(lower(unit.name), &unit);
    for (const auto &[name, named] : byName) {
      const Unit &unit = *named;
      Endings endings(program, unit, byName, Known::ByArguments);
      for (size_t i = unit.bodyEnd; i-- > unit.body;)
        if (mayRecur(program[i], unit) && endings.endsProcedure(i) && !forks(program, unit, i))
          for (std::string &callee : calleesIn(program[i], unit))
            calls[name].push_back({&unit, i, byName.contains(callee) ? std::move(callee) : ""});
    }
  }

  std::set<size_t> recurring() const {
    Cycles<std::string> seen([&](const std::string &name) { return calleesOf(name); });
    // An unknown callee is in another file, or behind a binding or an interface. RECURSIVE warns
    // that it may call back.
    Cycles<std::string> possible(
        [&](const std::string &name) { return name.empty() ? recursive() : calleesOf(name); });
    std::set<size_t> statements;
    for (const auto &[name, itsCalls] : calls)
      for (const Call &call : itsCalls)
        if ((program[call.caller->start].recursive ? possible : seen).join(name, call.callee))
          statements.insert(call.statement);
    return statements;
  }

private:
  bool mayRecur(const Statement &statement, const Unit &unit) const {
    return std::ranges::any_of(calleesIn(statement, unit), [&](const std::string &callee) {
      return program[unit.start].recursive || byName.contains(callee);
    });
  }

  std::vector<std::string> calleesOf(const std::string &name) const {
    std::vector<std::string> names;
    if (const auto found = calls.find(name); found != calls.end())
      for (const Call &call : found->second)
        names.push_back(call.callee);
    return names;
  }

  std::vector<std::string> recursive() const {
    std::vector<std::string> names;
    for (const auto &[name, unit] : byName)
      if (program[unit->start].recursive)
        names.push_back(name);
    return names;
  }

  struct Call {
    const Unit *caller;
    size_t statement;
    std::string callee; ///< Empty if the file has no such procedure.
  };

  const Program &program;
  Procedures byName;
  std::map<std::string, std::vector<Call>> calls; ///< By the caller's name.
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
  for (const size_t entry : unit.entries)
    own.insert(lower(program[entry].name));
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
