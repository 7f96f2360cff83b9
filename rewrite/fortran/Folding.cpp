#include "rewrite/fortran/Folding.h"

#include "rewrite/source/Text.h"

namespace pragmeter::fortran {
namespace {

/// What stands in the parentheses that `text` starts with.
std::string_view enclosed(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at)
    if ((depth += (text[at] == '(') - (text[at] == ')')) == 0)
      return at ? text.substr(1, at - 1) : "";
  return "";
}

const Unit *ownerOf(const Unit &unit, const std::string &name) {
  const Unit *owner = &unit;
  while (owner && !owner->variables.contains(name))
    owner = owner->host;
  return owner;
}

/// Empty if the declarations give it none.
std::string initialValueOf(const Unit &unit, const std::string &name) {
  const auto found = unit.initialValues.find(name);
  return found == unit.initialValues.end() ? "" : found->second;
}

Known howKnownIsName(const Program &program, const Unit &unit, const std::string &name) {
  const Unit *owner = ownerOf(unit, name);
  if (!owner) // It may be a PARAMETER of a module that is used.
    return unit.hasUnseenNames || unit.implicitNone ? Known::Perhaps : Known::ByArguments;
  if (owner->parameters.contains(name))
    return Known::Perhaps;
  if (owner->variables.at(name).array || owner->volatiles.contains(name))
    return Known::Never;
  if (program[owner->start].role == Role::Module)
    return owner->saysPrivate ? Known::Perhaps : Known::Never;
  return owner == &unit && initialValueOf(unit, name).empty() ? Known::ByArguments : Known::Perhaps;
}

} // namespace

std::string conditionOf(const Statement &statement) {
  if (statement.role != Role::Open && statement.role != Role::Middle && !statement.action)
    return "";
  const std::string text = squeezed(statement.text);
  const size_t open = text.find('(');
  if (open == std::string::npos)
    return "";
  std::string_view keyword = std::string_view(text).substr(0, open);
  keyword.remove_prefix(keyword.find(':') + 1);
  return std::string(isOneOf(keyword, {"if", "elseif", "selectcase"})
                         ? enclosed(std::string_view(text).substr(open))
                         : "");
}

std::vector<std::string> namesIn(std::string_view expression) {
  std::vector<std::string> names;
  for (size_t at = 0, end = 0; at < expression.size(); at = std::max(end, at + 1)) {
    const char first = expression[at];
    if (isQuote(first)) {
      end = std::min(expression.find(first, at + 1), expression.size()) + 1;
      continue;
    }
    for (end = at + (first == '.');
         end < expression.size() &&
         (first == '.' ? isLetter(expression[end]) : isNameCharacter(expression[end]));)
      ++end;
    if (first == '.') // An operator or a logical literal, if another dot closes it.
      end += end > at + 1 && expression.substr(end).starts_with('.');
    else if (isLetter(first) && (at == 0 || expression[at - 1] != '%'))
      names.emplace_back(expression.substr(at, end - at));
  }
  return names;
}

std::optional<bool> constantTruth(const Unit &unit, std::string_view condition) {
  const bool negates = consume(condition, ".not.");
  std::string value(condition);
  if (const Unit *owner = ownerOf(unit, value); owner && owner->parameters.contains(value))
    value = initialValueOf(*owner, value);
  if (!isOneOf(value, {".true.", ".false."}))
    return std::nullopt;
  return (value == ".true.") != negates;
}

Known howKnown(const Program &program, const Unit &unit, std::string_view expression) {
  // One side can settle these.
  for (const std::string_view join : {".and.", ".or."})
    if (const size_t at = expression.find(join); at != expression.npos)
      return std::min(howKnown(program, unit, expression.substr(0, at)),
                      howKnown(program, unit, expression.substr(at + join.size())));
  Known known = Known::Perhaps;
  for (const std::string &name : namesIn(expression))
    known = std::max(known, howKnownIsName(program, unit, name));
  return known;
}

bool passesConstant(const Program &program, const Unit &unit, const Statement &call) {
  const std::string text = squeezed(call.text.substr(call.action));
  const size_t open = text.find('(');
  return open != std::string::npos &&
         std::ranges::any_of(split(text.substr(open), ','), [&](const std::string &argument) {
           return howKnown(program, unit, argument) == Known::Perhaps;
         });
}

bool doesNothing(const Program &program, const Unit &unit, size_t first, size_t last) {
  for (size_t i = first; i <= last; ++i)
    if (program[i].role == Role::Entry)
      return false;
  for (size_t i = first; i <= last; ++i) {
    const Statement &statement = program[i];
    const std::optional<bool> truth = constantTruth(unit, conditionOf(statement));
    if (truth == false) {
      for (const size_t open = i; i < statement.last; ++i)
        if (program[i].role == Role::Middle && program[i].parent == open)
          return false;
    } else if (statement.jump == Jump::Return) {
      return statement.parent == unit.start && (!statement.action || truth.has_value());
    } else if (statement.role == Role::Do) {
      if (statement.loop.ranges.empty())
        return false;
    } else if (statement.role != Role::Inert && statement.role != Role::Close &&
               squeezed(statement.text) != "continue") {
      return false;
    }
  }
  return true;
}

} // namespace pragmeter::fortran
