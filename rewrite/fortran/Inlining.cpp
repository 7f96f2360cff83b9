#include "rewrite/fortran/Inlining.h"

#include "rewrite/fortran/Arrays.h"
#include "rewrite/fortran/Callees.h"
#include "rewrite/source/Text.h"
#include "sites/directive/AutoOptions.h"

namespace pragmeter::fortran {
namespace {

constexpr size_t tinyStatements = 3, smallStatements = 20;

std::optional<unsigned> literalIn(std::string_view text) {
  const std::optional<unsigned> number = consumeNumber(text);
  return text.empty() ? number : std::nullopt;
}

/// A literal, or a PARAMETER of this file that is set to one.
std::optional<unsigned> constantIn(const std::string &expression, const Program &program) {
  if (const std::optional<unsigned> number = literalIn(expression);
      number || !std::ranges::all_of(expression, isNameCharacter))
    return number;
  const auto found = program.parameters.find(lower(expression));
  return found == program.parameters.end() ? std::nullopt : std::optional(found->second);
}

/// With the loops around it, from `first` on.
bool isLongLoop(const Program &program, size_t index, size_t first) {
  uint64_t trips = 1;
  for (; index != nowhere && index >= first; index = program[index].parent) {
    if (program[index].role == Role::Do && program[index].loop.ranges.empty())
      return true;
    for (const LoopRange &range : program[index].loop.ranges) {
      const auto lower = constantIn(range.lower, program), upper = constantIn(range.upper, program);
      if (!lower || !upper ||
          (trips *= std::max(*lower, *upper) - std::min(*lower, *upper) + 1ULL) >
              skipping::mostShortTrips)
        return true;
    }
  }
  return false;
}

/// Whether it works on a whole array or a section, which is a loop by another name.
bool usesArraySyntax(const Program &program, const Statement &statement) {
  if (const std::optional<ArrayLoop> loop = arrayLoopOf(program, statement))
    return loop->isLong;
  if (statement.role != Role::Action && statement.role != Role::FunctionLike)
    return false;
  const std::string text = squeezed(statement.text);
  return findUnquoted(text, ":") != std::string::npos ||
         std::ranges::any_of(std::initializer_list<const char *>{"sum", "matmul", "maxval",
                                                                 "minval", "dot_product", "norm2",
                                                                 "where"},
                             [&](const char *name) {
                               return mentions(statement.text, name) &&
                                      text.find(name + std::string("(")) != text.npos;
                             });
}

bool callsOut(const Statement &statement) {
  const std::string text = squeezed(std::string_view(statement.text).substr(statement.action));
  return statement.role == Role::Parallel ||
         (statement.role == Role::Action && !statement.assigns &&
          std::ranges::any_of(std::initializer_list<const char *>{"call", "print", "write(", "read",
                                                                  "open(", "allocate("},
                              [&](const char *word) { return text.starts_with(word); }));
}

bool assignsProduct(const Statement &assignment) {
  const std::string text = squeezed(std::string_view(assignment.text).substr(assignment.action));
  bool multiplies = false;
  int depth = 0;
  for (size_t at = text.find('=') + 1; at < text.size(); ++at) {
    const char c = text[at], before = text[at - 1];
    depth += (c == '(') - (c == ')');
    const bool inExponent =
        (before == 'e' || before == 'd') && (isDigit(text[at - 2]) || text[at - 2] == '.');
    if (depth == 0 && (c == '+' || c == '-') && before != '=' && !inExponent)
      return false;
    multiplies |= depth == 0 && c == '*';
  }
  return multiplies;
}

struct Survey {
  size_t statements = 0;
  bool hasLoop = false, hasLongLoop = false, hasCall = false;
};

Survey surveyOf(const Program &program, size_t first, size_t last) {
  Survey survey;
  for (size_t i = first; i <= last; ++i) {
    const Statement &statement = program[i];
    const bool isLoop = statement.role == Role::Do;
    const bool acts = statement.role == Role::Action || statement.role == Role::FunctionLike;
    survey.statements += acts || isLoop || statement.role == Role::Open;
    survey.hasLoop |= isLoop;
    survey.hasLongLoop |=
        isLoop ? isLongLoop(program, i, first) : usesArraySyntax(program, statement);
    survey.hasCall |= callsOut(statement);
  }
  return survey;
}

} // namespace

void findParameters(Program &program) {
  for (const Statement &statement : program.outline) {
    if (statement.role != Role::Declaration || !mentions(statement.text, "parameter"))
      continue;
    const std::string text = ' ' + squeezed(statement.text) + ',';
    for (size_t equals = text.find('='); equals != std::string::npos;
         equals = text.find('=', equals + 1)) {
      size_t start = equals;
      while (isNameCharacter(text[start - 1]))
        --start;
      const auto value = literalIn(
          std::string_view(text).substr(equals + 1, text.find_first_of(",)", equals) - equals - 1));
      unsigned &largest = program.parameters[text.substr(start, equals - start)];
      largest = std::max(largest, value.value_or(INT32_MAX));
    }
  }
}

bool isMainProgram(const Statement &header) {
  return header.role == Role::Procedure &&
         (header.implied || squeezed(header.text).starts_with("program"));
}

bool becomesStraightLine(const Program &program, size_t first, size_t last) {
  const Survey survey = surveyOf(program, first, last);
  return !survey.hasLongLoop && !survey.hasCall;
}

bool isLikelyInlined(const Program &program, const Unit &unit) {
  const Survey survey = surveyOf(program, unit.body, unit.bodyEnd - 1);
  if (survey.hasLongLoop)
    return false;
  if (survey.hasCall)
    return !survey.hasLoop && survey.statements <= tinyStatements;
  return survey.statements <= smallStatements || unit.host;
}

bool returnsProduct(const Program &program, const Unit &unit) {
  const std::string result = resultOf(program, unit);
  bool holdsProduct = false;
  for (size_t i = unit.body; i < unit.bodyEnd && !(holdsProduct && program[i].jump == Jump::Return);
       ++i)
    if (program[i].role == Role::Do) { // Nothing fuses across the end of a loop.
      holdsProduct = false;
      i = program[i].last;
    } else if (program[i].assigns && program[i].name == result) {
      holdsProduct = assignsProduct(program[i]);
    }
  return holdsProduct && !mentions(program[unit.start].text, "integer");
}

} // namespace pragmeter::fortran
