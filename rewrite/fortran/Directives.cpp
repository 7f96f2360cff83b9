#include "rewrite/fortran/Program.h"
#include "rewrite/source/Text.h"

#include <utility>

namespace pragmeter::fortran {
namespace {

using Form = Parallel::Form;

Statement directiveAt(Role role, size_t line, const SentinelText &directive) {
  Statement statement;
  statement.role = role;
  statement.firstLine = line;
  statement.lastLine = directive.lastLine;
  statement.text = directive.text;
  return statement;
}

std::optional<Statement> readOurs(Program &program, size_t line, const SentinelText &directive) {
  for (size_t i = line; i <= directive.lastLine; ++i)
    program.meterLines.insert(i);
  std::variant<Meter, std::string> parsed = parseMeter(directive.text);
  if (directive.unfinished)
    parsed = "this directive ends in '&', but nothing continues it; start the next line with "
             "'!$meter&'";
  if (const auto *message = std::get_if<std::string>(&parsed)) {
    program.error(line, *message);
    return std::nullopt;
  }
  Statement statement = directiveAt(Role::Meter, line, directive);
  statement.meter = std::get<Meter>(parsed);
  statement.meter.line = line;
  return statement;
}

/// Under -fopenmp-simd, only what needs no threads counts.
bool keepSimdOnly(Parallel &parallel) {
  parallel.sharing = Parallel::Sharing::None;
  parallel.device = parallel.takesShared = false;
  return parallel.name.ends_with("simd") || parallel.name.ends_with(" loop") ||
         isOneOf(parallel.name, {"loop", "tile", "unroll", "assume", "declare"});
}

bool isLoopHint(std::string_view text) {
  const std::string words = squeezed(text);
  std::string_view rest = words;
  consume(rest, "no");
  return std::ranges::any_of(std::initializer_list<std::string_view>{"ivdep", "unroll", "vector",
                                                                     "simd", "loop", "inline",
                                                                     "forceinline"},
                             [&](std::string_view hint) { return rest.starts_with(hint); });
}

std::optional<Statement> readSwitchedOff(Program &program, size_t line) {
  const auto directive = readInactive(program.source.lines, line, program.dialect);
  if (!directive)
    return std::nullopt;
  if (readSentinel(program.source.lines, line, disguisedSentinel, program.dialect))
    for (size_t i = line; i <= directive->lastLine; ++i)
      program.meterLines.insert(i);
  const std::optional<Parallel> parallel = classifyInactive(directive->text);
  const bool belowRegion = !program.outline.empty() && program.outline.back().isMeter(Verb::Region);
  if (!parallel || (parallel->form == Form::Standalone && !belowRegion))
    return std::nullopt;
  Statement statement = directiveAt(Role::Parallel, line, *directive);
  statement.parallel = *parallel;
  return statement;
}

/// A region covers the same lines with OpenMP off as on. Where none depends on the switched-off
/// directives, they stay comments, which need not match up.
void dropUnusedInactive(Outline &outline) {
  const auto measured = std::ranges::adjacent_find(outline, [](const auto &a, const auto &b) {
    return a.isMeter(Verb::Region) && b.parallel.inactive;
  });
  if (measured == outline.end())
    std::erase_if(outline, [](const Statement &statement) { return statement.parallel.inactive; });
}

std::optional<Statement> readOthers(Program &program, size_t line) {
  const Dialect &dialect = program.dialect;
  auto read = [&](std::string_view sentinel, bool enabled) {
    return enabled ? readSentinel(program.source.lines, line, sentinel, dialect) : std::nullopt;
  };
  if (const auto directive = read("$omp", dialect.openmp || dialect.openmpSimd)) {
    Statement statement = directiveAt(Role::Parallel, line, *directive);
    statement.parallel = classifyOpenMP(directive->text);
    if (dialect.openmp || keepSimdOnly(statement.parallel))
      return statement;
  }
  if (const auto directive = read("$acc", dialect.openacc)) {
    Statement statement = directiveAt(Role::Parallel, line, *directive);
    statement.parallel = classifyOpenACC(directive->text);
    return statement;
  }
  for (const std::string_view sentinel : {"gcc$", "dir$", "dec$"})
    if (const auto directive = read(sentinel, true); directive && isLoopHint(directive->text))
      return directiveAt(Role::Hint, line, *directive);
  return readSwitchedOff(program, line);
}

/// A compiler takes `x = 1 !$meter end` for a comment, but its author meant a directive.
void refuseTrailing(Program &program, size_t line) {
  const std::string &text = program.source.lines[line].text;
  const size_t comment = findUnquoted(text, "!");
  std::string_view rest =
      comment == std::string::npos ? "" : std::string_view(text).substr(comment);
  if (consumeWord(rest, "!$meter") && !isComment(text, program.dialect))
    program.error(line, "a directive cannot share a line with a statement; give it its own line");
}

bool bindsToNext(const Statement &statement) {
  return statement.role == Role::Hint || statement.isParallel(Form::Loop) ||
         statement.isParallel(Form::Statement);
}

/// A region between a loop's directives and the loop acts as if it stood above them.
void hoistRegions(Program &program) {
  Outline &outline = program.outline;
  for (size_t i = 1; i < outline.size(); ++i) {
    if (outline[i].role != Role::Meter || !bindsToNext(outline[i - 1]))
      continue;
    if (!outline[i].isMeter(Verb::Region) && !outline[i].isMeter(Verb::Ignore)) {
      program.error(outline[i].firstLine,
                    "this stands between another directive and the statement that it governs; "
                    "move it above that directive");
      continue;
    }
    for (size_t at = i; at > 0 && bindsToNext(outline[at - 1]); --at) {
      outline[at].firstLine = outline[at - 1].firstLine;
      std::swap(outline[at], outline[at - 1]);
    }
  }
}

/// A region above a task or a section measures the body, on the thread that runs it.
void sinkRegions(Outline &outline) {
  for (size_t i = outline.size(); i-- > 1;) {
    const bool deferred =
        outline[i].isParallel(Form::Section) ||
        (outline[i].isParallel(Form::Block) && outline[i].parallel.name == "task");
    if (deferred && outline[i - 1].isMeter(Verb::Region)) {
      outline[i - 1].meter.measuresBody = true;
      std::swap(outline[i], outline[i - 1]);
    }
  }
}

} // namespace

void addDirectives(Program &program) {
  Outline statements = std::exchange(program.outline, {});
  auto next = statements.begin();
  for (size_t line = 0; line < program.source.lines.size(); ++line) {
    for (; next != statements.end() && next->firstLine <= line; ++next)
      program.outline.push_back(std::move(*next));
    if (program.source.lines[line].text.find('$') == std::string::npos)
      continue;
    const bool inStatement = !program.outline.empty() && line <= program.outline.back().lastLine;
    std::optional<Statement> directive;
    if (const auto ours = readMeter(program.source.lines, line, program.dialect)) {
      if (inStatement)
        program.error(line, "this directive is in the middle of a continued statement; move it "
                            "above the statement's first line");
      directive = readOurs(program, line, *ours);
      line = ours->lastLine;
    } else {
      refuseTrailing(program, line);
      directive = readOthers(program, line);
    }
    if (directive && !inStatement) {
      line = directive->lastLine;
      program.outline.push_back(std::move(*directive));
    }
  }
  dropUnusedInactive(program.outline);
  hoistRegions(program);
  sinkRegions(program.outline);
}

} // namespace pragmeter::fortran
