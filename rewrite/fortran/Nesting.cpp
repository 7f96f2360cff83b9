#include "rewrite/fortran/Program.h"
#include "rewrite/source/Text.h"

#include <utility>

namespace pragmeter::fortran {
namespace {

using Form = Parallel::Form;

Statement impliedAfter(const Statement &previous, Role role) {
  Statement statement;
  statement.role = role;
  statement.implied = true;
  statement.firstLine = statement.lastLine = previous.lastLine;
  return statement;
}

/// Gives each `DO 10` an END DO.
Outline completed(Outline statements) {
  Outline outline;
  std::vector<Label> awaited;
  for (Statement &statement : statements) {
    const Label label = statement.label;
    bool closes = statement.endsLoop;
    if (statement.role == Role::Do && statement.loop.endLabel)
      awaited.push_back(statement.loop.endLabel);
    outline.push_back(std::move(statement));
    for (; !awaited.empty() && awaited.back() == label; awaited.pop_back())
      if (!std::exchange(closes, false))
        outline.push_back(impliedAfter(outline.back(), Role::Close));
  }
  return outline;
}

/// Recursive descent. Bad nesting of OpenMP directives is the compiler's to report, so it is
/// taken in whichever way lets the descent go on.
class Nester {
public:
  explicit Nester(Outline input) : input(std::move(input)) {}

  Outline run() {
    while (next < input.size())
      statement(nowhere, nowhere);
    return std::move(output);
  }

private:
  size_t place(Statement statement, size_t parent, size_t block) {
    statement.parent = parent;
    statement.block = block;
    statement.last = output.size();
    output.push_back(std::move(statement));
    return output.size() - 1;
  }
  size_t take(size_t parent, size_t block) {
    return place(std::move(input[next++]), parent, block);
  }

  size_t skipMeters() const {
    size_t at = next;
    while (at < input.size() && input[at].role == Role::Meter)
      ++at;
    return at;
  }

  bool ends(size_t at, size_t directive) const {
    return at < input.size() && input[at].isParallel(Form::End) &&
           input[at].parallel.name == output[directive].parallel.name &&
           input[at].parallel.openacc == output[directive].parallel.openacc;
  }

  bool atBoundary() const {
    if (next == input.size())
      return true;
    const Role role = input[next].role;
    return role == Role::Close || role == Role::Middle || role == Role::UnitEnd;
  }

  void statement(size_t parent, size_t block) {
    const size_t self = take(parent, block);
    const Statement &taken = output[self];
    if (taken.isUnit() || taken.role == Role::Do || taken.role == Role::Open)
      construct(self);
    else if (taken.isParallel(Form::Block))
      directiveBlock(self);
    else if (taken.isParallel(Form::Loop) || taken.isParallel(Form::Statement))
      governed(self);
    output[self].last = output.size() - 1;
  }

  void construct(size_t self) {
    for (size_t block = self; next < input.size();) {
      const Role role = input[next].role;
      if (role == Role::UnitEnd && !output[self].isUnit())
        return;
      if (role == Role::UnitEnd || (role == Role::Close && !output[self].isUnit())) {
        take(self, block);
        return;
      }
      if (role == Role::Middle || role == Role::Contains)
        block = take(self, block);
      else
        statement(self, block);
    }
  }

  void directiveBlock(size_t self) {
    const size_t first = skipMeters();
    if (first < input.size() && input[first].opens == Opens::Block &&
        !output[self].parallel.openacc && !output[self].parallel.name.ends_with("sections"))
      return strictBlock(self, first);
    for (size_t block = self; !atBoundary();) {
      if (ends(next, self)) {
        take(self, block);
        return;
      }
      if (input[next].isParallel(Form::Section))
        block = take(self, block);
      else
        statement(self, block);
    }
  }

  /// A BLOCK construct as the body needs no end directive, until calls are put around it.
  void strictBlock(size_t self, size_t first) {
    while (next <= first)
      statement(self, self);
    if (takeEnd(self))
      return;
    Statement end = impliedAfter(output.back(), Role::Parallel);
    end.parallel = output[self].parallel;
    end.parallel.form = Form::End;
    end.text = "end " + end.parallel.name;
    // The name of a critical section is repeated at its end.
    const std::string &text = output[self].text;
    if (end.parallel.name == "critical" && squeezed(text).starts_with("critical("))
      end.text += text.substr(text.find('('), text.find(')') - text.find('(') + 1);
    place(end, self, self);
  }

  void governed(size_t self) {
    while (!atBoundary() && (input[next].role == Role::Hint || input[next].role == Role::Meter))
      take(self, self);
    if (atBoundary())
      return;
    statement(self, self);
    // ATOMIC CAPTURE governs two statements.
    if (output[self].isParallel(Form::Statement) && !atBoundary() &&
        input[next].role == Role::Action && ends(next + 1, self))
      statement(self, self);
    takeEnd(self);
  }

  bool takeEnd(size_t self) {
    const size_t end = skipMeters();
    if (!ends(end, self))
      return false;
    while (next <= end)
      take(self, self);
    return true;
  }

  Outline input, output;
  size_t next = 0;
};

} // namespace

void completeMainProgram(Outline &outline) {
  int units = 0;
  for (auto first = outline.begin(); first != outline.end(); ++first) {
    if (units == 0 && !first->isDirective() && !first->isUnit()) {
      // Directives above a first executable statement are inside the program.
      auto at = first;
      while (first->role != Role::Declaration && at != outline.begin() && (at - 1)->isDirective())
        --at;
      Statement start = impliedAfter(*at, Role::Procedure);
      start.firstLine = start.lastLine = at->firstLine;
      start.name = "main";
      outline.insert(at, start);
      return;
    }
    units += first->isUnit() - (first->role == Role::UnitEnd);
  }
}

void nest(Program &program) {
  program.outline = Nester(completed(std::move(program.outline))).run();
}

} // namespace pragmeter::fortran
