#include "rewrite/fortran/Edits.h"
#include "rewrite/fortran/Unit.h"
#include "rewrite/source/Text.h"

namespace pragmeter::fortran {
namespace {

/// `do 10, i = 1, n` as `do i = 1, n`.
std::string withoutEndLabel(const Statement &loop) {
  std::string_view rest = loop.text;
  if (!loop.name.empty())
    rest.remove_prefix(rest.find(':') + 1);
  rest = trimLeft(rest);
  consumeWord(rest, "do");
  const std::string head = loop.text.substr(0, loop.text.size() - rest.size());
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("0123456789, ")));
  return head + ' ' + std::string(rest);
}

/// The labels that are jumped to, each with its unit.
std::set<std::pair<size_t, Label>> targetsIn(const Program &program) {
  std::set<std::pair<size_t, Label>> targets;
  for (size_t i = 0; i < program.outline.size(); ++i)
    for (const Label label : program[i].targets)
      targets.emplace(unitAround(program, i), label);
  return targets;
}

/// Nothing can be put around the statement that ends a `DO 10`, so if that is called for, the loops
/// that it ends get an END DO each.
void openLabelledLoops(const Program &program, Edits &edits) {
  const auto targets = targetsIn(program);
  for (size_t terminal = 0; terminal + 1 < program.outline.size(); ++terminal) {
    auto endsLoop = [&](size_t i) {
      return i < program.outline.size() && program[i].implied && program[i].role == Role::Close;
    };
    if (!program[terminal].label || !(endsLoop(terminal + 1) || program[terminal].endsLoop))
      continue;
    size_t end = terminal;
    while (endsLoop(end + 1))
      ++end;
    const auto edited = edits.lower_bound(terminal);
    if (edited == edits.end() || edited->first > end || !program[program[end].parent].loop.endLabel)
      continue;
    for (size_t i = program[terminal].endsLoop ? terminal : terminal + 1; i <= end; ++i) {
      edits[program[i].parent].text = withoutEndLabel(program[program[i].parent]);
      if (program[i].implied)
        edits[i].text = "end do";
    }
    if (!edits[terminal].label &&
        !targets.contains({unitAround(program, terminal), program[terminal].label}))
      edits[terminal].label = 0;
  }
}

class Printer {
public:
  Printer(const Program &program, const Edits &edits)
      : program(program), lines(program.source.lines), edits(edits) {}

  std::string run() {
    // gfortran takes the name of the whole file from the first line, and garbles a second line
    // that is no marker.
    output = lineMarker(program.source.name, 1) + '\n';
    output += output;
    file = program.source.name;
    for (size_t first = 0, end = 0; first < program.outline.size(); first = end) {
      end = endOfGroup(first);
      const auto edited = edits.lower_bound(first);
      const bool split = end - first > 1 && edited != edits.end() && edited->first < end;
      for (size_t i = first; i < end; ++i)
        statement(i, split);
    }
    copyUpTo(lines.size());
    return std::move(output);
  }

private:
  bool isCode(size_t i) const { return program[i].meter.choice || !program[i].isDirective(); }

  /// Statements that share lines can only be edited by giving each its own.
  size_t endOfGroup(size_t first) const {
    size_t end = first + 1;
    if (!isCode(first) || program[first].implied || program[first].meter.choice)
      return end;
    for (size_t i = end;
         i < program.outline.size() && isCode(i) && program[i].firstLine == program[i - 1].lastLine;
         ++i)
      if (!program[i].implied)
        end = i + 1;
    return end;
  }

  void write(std::string_view text) {
    (output += text) += '\n';
    ++number;
  }

  void moveTo(size_t line) {
    if (lines[line].file == file && lines[line].number == number)
      return;
    file = lines[line].file;
    number = lines[line].number;
    output += lineMarker(file, number) + '\n';
  }

  void copyUpTo(size_t end) {
    for (; copied < end; ++copied) {
      moveTo(copied);
      write(program.meterLines.contains(copied) ? "" : lines[copied].text);
    }
  }

  void add(const NewStatement &statement) {
    moveTo(statement.line);
    if (statement.text.starts_with('!'))
      return write(statement.text);
    for (const std::string &line : wrap(statement.text, program.dialect, statement.label))
      write(line);
  }

  void add(const Code &code) {
    for (const NewStatement &statement : code)
      add(statement);
  }

  void statement(size_t index, bool split) {
    static const Edit none;
    const Statement &original = program[index];
    const auto found = edits.find(index);
    const Edit &edit = found == edits.end() ? none : found->second;

    copyUpTo(original.firstLine);
    add(edit.prologue);
    for (const Label label : edit.landings)
      add({"continue", original.firstLine, label});
    add(edit.before);
    if (original.implied || original.meter.choice) {
      if (original.role == Role::Parallel)
        addDirective(original.text);
      else if (edit.text)
        add({*edit.text, original.firstLine});
    } else if (!edit.clauses.empty()) {
      copyWithClauses(original, edit.clauses);
    } else if (split || edit.text || edit.label) {
      add({edit.text.value_or(original.text), original.firstLine,
           edit.label.value_or(original.label)});
      copied = original.lastLine + 1;
    } else if (original.role != Role::Meter) {
      copyUpTo(original.lastLine + 1);
    }
    add(edit.after);
  }

  void addDirective(std::string_view text) {
    for (const std::string &line : wrap(text, program.dialect, 0, "$omp"))
      write(line);
  }

  void copyWithClauses(const Statement &directive, const std::vector<std::string> &clauses) {
    const Dialect &dialect = program.dialect;
    copyUpTo(directive.lastLine + dialect.fixedForm);
    if (!dialect.fixedForm) {
      moveTo(copied);
      std::string_view last = trimLeft(lines[copied++].text);
      last = trimRight(last.substr(0, last.find('!', 1)));
      if (dialect.columns && last.size() + 2 > dialect.columns) {
        const size_t cut = last.find_last_of(" ,(") + 1;
        write(std::string(last.substr(0, cut)) + '&');
        output += "!$omp&";
        last.remove_prefix(cut);
      }
      write(std::string(last) + " &");
    }
    // A clause a line, so that none is too long.
    for (const std::string &clause : clauses)
      write("!$omp& " + clause + (dialect.fixedForm || &clause == &clauses.back() ? "" : " &"));
  }

  const Program &program;
  const std::vector<Line> &lines;
  const Edits &edits;
  std::string output;
  size_t copied = 0;
  std::string_view file; ///< With `number`, the place that the compiler gives the next line.
  unsigned number = 1;
};

} // namespace

std::string print(const Program &program, Edits edits) {
  openLabelledLoops(program, edits);
  return Printer(program, edits).run();
}

} // namespace pragmeter::fortran
