#include "rewrite/fortran/Unit.h"

#include "rewrite/source/Text.h"

namespace pragmeter::fortran {
namespace {

void readDeclarations(const Program &program, Unit &unit) {
  for (size_t i = unit.start + 1; i < unit.bodyEnd; ++i) {
    const Statement &statement = program[i];
    unit.staticLocals |= statement.savesAll;
    unit.implicitNone |= statement.implicitNone;
    unit.hasUnseenNames |= statement.usesModule || statement.opens == Opens::Association;
    unit.device |= statement.isParallel(Parallel::Form::Declarative) && statement.parallel.device &&
                   program[unit.start].role == Role::Procedure;
    for (const Variable &declared : statement.variables) {
      Variable &variable = unit.variables.try_emplace(declared.name, declared).first->second;
      variable.array |= declared.array;
      variable.plain &= declared.plain;
    }
  }
  for (size_t line = program[unit.start].firstLine; line < program[unit.bodyEnd].firstLine; ++line)
    if (includedName(program.source.lines[line].text, program.dialect))
      unit.hasUnseenNames = true;
}

void readInitialValues(const Statement &declaration, Unit &unit) {
  const std::string text = ' ' + squeezed(declaration.text);
  for (size_t equals = text.find('='); equals != std::string::npos;
       equals = text.find('=', equals + 1)) {
    size_t start = equals;
    while (isNameCharacter(text[start - 1]))
      --start;
    if (std::string_view(":,(").find(text[start - 1]) != std::string::npos)
      unit.initialValues.try_emplace(
          text.substr(start, equals - start),
          text.substr(equals + 1, text.find_first_of(",)", equals) - equals - 1));
  }
}

void readAttributes(const Program &program, Unit &unit) {
  for (size_t i = unit.start + 1; i < unit.body; ++i) {
    const std::vector<std::string> words = wordsIn(program[i].text);
    if (std::ranges::count(words, "parameter"))
      unit.parameters.insert(words.begin(), words.end());
    if (std::ranges::count(words, "volatile"))
      unit.volatiles.insert(words.begin(), words.end());
    unit.saysPrivate |= std::ranges::count(words, "private") > 0;
    readInitialValues(program[i], unit);
  }
}

void findEntriesAndLabels(const Program &program, Unit &unit) {
  for (size_t i = unit.start; i <= unit.bodyEnd; ++i) {
    unit.labelled.emplace(program[i].label, i);
    if (program[i].role == Role::Entry)
      unit.entries.push_back(i);
  }
  const size_t end = program[unit.start].last;
  unit.labelled.emplace(program[end].label, end);
}

bool isExecutable(const Statement &statement) {
  switch (statement.role) {
  case Role::Action:
  case Role::Do:
  case Role::Open:
    return true;
  case Role::Parallel:
    return !statement.isParallel(Parallel::Form::Declarative);
  default:
    return false;
  }
}

size_t findBody(const Program &program, const Unit &unit) {
  size_t body = unit.start + 1;
  while (body < unit.bodyEnd && !isExecutable(program[body]))
    ++body;
  // Directives directly above it are part of the body, and so is what they skip over.
  for (size_t above = body - 1; above > unit.start; --above) {
    const Role role = program[above].role;
    if (role == Role::Meter || role == Role::Hint)
      body = above;
    else if (role != Role::Inert)
      break;
  }
  return body;
}

/// The first of the statements above the body that may be either declarations or executable.
size_t findDoubtful(const Program &program, const Unit &unit) {
  size_t first = unit.body;
  for (size_t above = unit.body - 1; above > unit.start; --above)
    if (program[above].role == Role::FunctionLike)
      first = above;
    else if (program[above].role == Role::Declaration || program[above].role == Role::Parallel)
      break;
  return first;
}

/// Where the declarations leave it open, `a(i) = x` is taken for a statement function unless it has
/// a label or a directive: calls put below it compile whichever it is.
bool isAssignment(const Program &program, size_t index, bool implicitNone) {
  const Statement &statement = program[index];
  const Scope &scope = program.scopes.of(statement);
  const Symbol *symbol = scope.find(statement.name);
  if (symbol)
    return !symbol->extents.empty() || (symbol->isProcedure() && implicitNone);
  return !statement.unread && (implicitNone || (statement.label && !scope.uses.empty()) ||
                               program[index - 1].role == Role::Meter);
}

} // namespace

void settleAssignments(Program &program) {
  struct State {
    bool implicitNone = false, inBody = false;
  };
  std::vector<State> units(1);
  for (size_t i = 0; i < program.outline.size(); ++i) {
    Statement &statement = program.outline[i];
    if (statement.isUnit())
      units.push_back({units.back().implicitNone});
    else if (statement.role == Role::UnitEnd)
      units.pop_back();
    State &unit = units.back();
    if (statement.role == Role::Declaration && squeezed(statement.code).starts_with("implicit"))
      unit.implicitNone = statement.implicitNone;
    if (statement.role == Role::FunctionLike &&
        (unit.inBody || isAssignment(program, i, unit.implicitNone))) {
      statement.role = Role::Action;
      statement.name.clear();
    }
    unit.inBody |= isExecutable(statement);
  }
}

const Variable *Unit::find(const std::string &name) const {
  const auto found = variables.find(name);
  return found != variables.end() ? &found->second : host ? host->find(name) : nullptr;
}

Units findUnits(const Program &program) {
  Units units;
  for (size_t start = 0; start < program.outline.size(); ++start) {
    const Statement &header = program[start];
    if (!header.isUnit())
      continue;
    Unit &unit = units[start];
    unit.start = start;
    unit.name = header.name;
    unit.qualifiedName = lower(header.name);
    unit.pure = program.scopes.of(header).pure;
    unit.staticLocals = program.dialect.staticLocals && !header.recursive;
    if (const size_t host = unitAround(program, start); host != nowhere) {
      unit.host = &units.at(host);
      unit.qualifiedName.insert(0, unit.host->qualifiedName + "::");
      unit.pure |= unit.host->pure;
      unit.device = unit.host->device;
      unit.implicitNone = unit.host->implicitNone;
      unit.hasUnseenNames = unit.host->hasUnseenNames;
    }
    unit.bodyEnd = start + 1;
    while (unit.bodyEnd < header.last && program[unit.bodyEnd].role != Role::Contains)
      ++unit.bodyEnd;
    readDeclarations(program, unit);
    unit.body = findBody(program, unit);
    unit.doubtful = findDoubtful(program, unit);
    readAttributes(program, unit);
    findEntriesAndLabels(program, unit);
  }
  return units;
}

size_t unitAround(const Program &program, size_t statement) {
  do
    statement = program[statement].parent;
  while (statement != nowhere && !program[statement].isUnit());
  return statement;
}

} // namespace pragmeter::fortran
