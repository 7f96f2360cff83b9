// rewrite-fortran FILE [-o OUT] [--preprocessed=TEXT] [--compiler=gfortran|flang] -- FLAGS
//
// TEXT is a file with the compiler's -E output for FILE. Without it, a FILE that needs a
// preprocessor goes through Flang's.

#include "rewrite/Arguments.h"
#include "rewrite/RewriterStatus.h"
#include "rewrite/fortran/Inlining.h"
#include "rewrite/fortran/Instrument.h"
#include "rewrite/fortran/Selection.h"
#include "rewrite/fortran/parse/Parse.h"
#include "rewrite/source/Disguise.h"
#include "rewrite/source/Text.h"
#include "support/commands/Files.h"
#include "support/commands/Scratch.h"

#include <cstring>
#include <fstream>
#include <iostream>
#include <utility>

namespace pragmeter::fortran {
namespace {

struct Options : RewriterArguments {
  Compiler compiler = Compiler::Unknown;
};

Options readOptions(const std::vector<std::string> &arguments) {
  Options options;
  for (std::span words = arguments; !words.empty();) {
    if (options.take(words))
      continue;
    const std::string &word = words.front();
    if (word != "--compiler=gfortran" && word != "--compiler=flang")
      throw std::runtime_error("cannot use '" + word +
                               "' with Fortran; put the compiler's flags after '--'");
    options.compiler = word.ends_with("flang") ? Compiler::Flang : Compiler::Gfortran;
    words = words.subspan(1);
  }
  if (options.file.empty())
    throw std::runtime_error("no file was given");
  return options;
}

std::string mustRead(const std::string &path) {
  const std::optional<std::string> text = readFile(path);
  if (!text)
    throw std::runtime_error("cannot read " + path + ": " + std::strerror(errno));
  return *text;
}

std::optional<ExpandedFile> readSource(const Options &options, Dialect &dialect) {
  if (!options.preprocessed.empty()) {
    const std::string text = mustRead(options.preprocessed);
    return loadSource(dialect.compiler == Compiler::Flang ? restoreBackslashes(text) : text,
                      options.file, dialect);
  }
  std::optional<std::string> text = mustRead(options.file);
  if (dialect.preprocess) {
    const Scratch scratch;
    dialect.includeDirectories.push_back(std::filesystem::path(options.file).parent_path() / ".");
    const IncludeTree tree(*text, options.file, dialect);
    for (const auto &[line, macro] : tree.testsOfReservedMacros())
      std::cerr << line.file << ':' << line.number << ": warning: " << macro
                << " is not known to come from your compiler; give -D" << macro << " or -U" << macro
                << ", or your compiler's -E output with --preprocessed=FILE\n";
    text = preprocess(tree.writeDisguised(scratch.path(), true), dialect);
    if (!text)
      return std::nullopt;
    text = restoreBackslashes(*text);
    if (dialect.fixedForm)
      dialect.columns = flangOutputColumns;
  }
  return loadSource(*text, options.file, dialect);
}

/// No macro says so, as one does in C.
bool mayHaveFma([[maybe_unused]] const std::vector<std::string> &flags) {
#ifdef __x86_64__
  return std::ranges::any_of(flags, [](const std::string &flag) {
    return flag.starts_with("-mfma") || flag.starts_with("-mavx512") ||
           (flag.starts_with("-march=") && !isOneOf(flag, {"-march=x86-64", "-march=x86-64-v2"}));
  });
#else
  return true;
#endif
}

bool reportErrors(const Program &program) {
  for (const auto &[line, message] : program.errors)
    std::cerr << program.placeOf(line) << ": error: " << message << '\n'
              << program.source.lines[line].text << '\n';
  return !program.errors.empty();
}

void write(const std::string &path, const std::string &text) {
  std::ofstream file;
  if (!path.empty())
    file.open(path, std::ios::binary);
  if (!((path.empty() ? std::cout : file) << text).flush())
    throw std::runtime_error("cannot write " + (path.empty() ? "the output" : path) + ": " +
                             std::strerror(errno));
}

/// Nothing after an error, or if some automatic site has to be left out first.
std::optional<std::string> measured(Program &program) {
  const auto failed = [&] { return !program.errors.empty() || !program.refusedChoices.empty(); };
  nest(program);
  const Units units = findUnits(program);
  const std::vector<Region> regions = findRegions(program, units);
  if (failed())
    return std::nullopt;
  Edits edits = instrument(program, regions);
  return failed() ? std::nullopt : std::optional(print(program, std::move(edits)));
}

int rewrite(const Options &options) {
  Program program;
  program.build = options.build;
  program.dialect = dialectOf(options.file, options.flags, options.compiler);
  std::optional<ExpandedFile> source = readSource(options, program.dialect);
  std::optional<Outline> outline = source ? parse(*source, program.dialect) : std::nullopt;
  if (!outline)
    return RewriterStatus::unparsed;
  program.source = std::move(*source);
  program.outline = std::move(*outline);

  addDirectives(program);
  if (reportErrors(program))
    return RewriterStatus::badDirective;
  completeMainProgram(program.outline);
  for (size_t number = 0; Statement &statement : program.outline)
    statement.number = ++number;
  program.scopes.read(program.outline, program.dialect, program.source.name);
  settleAssignments(program);
  const Outline flat = program.outline;
  nest(program);
  findParameters(program);
  AutoOptions automatic = options.automatic;
  automatic.fusesProducts = options.mayContract() && mayHaveFma(options.flags);
  std::vector<Choice> choices = chooseSites(program, automatic);
  std::optional<std::string> text;
  while (!text && program.errors.empty()) {
    program.outline = withDirectivesFor(choices, flat);
    text = measured(program);
    for (auto &[choice, reason] : std::exchange(program.refusedChoices, {}))
      choices[choice].whySkipped = std::move(reason);
  }
  if (reportErrors(program) || !text)
    return RewriterStatus::badDirective;
  for (const auto &[line, message] : program.warnings)
    std::cerr << program.placeOf(line) << ": warning: " << message << '\n';
  for (const Choice &choice : choices)
    if (const Line &line = program.source.lines[choice.line]; !choice.whySkipped.empty())
      std::cerr << automatic.skipped(line.file, line.number, choice.name, choice.whySkipped);
  std::cerr << automatic.unmatchedRules(options.file,
                                        std::ranges::any_of(program.outline, isMainProgram));
  write(options.output, *text);
  return RewriterStatus::done;
}

} // namespace
} // namespace pragmeter::fortran

int main(int argc, char **argv) {
  using namespace pragmeter;
  try {
    return fortran::rewrite(fortran::readOptions({argv + 1, argv + argc}));
  } catch (const std::exception &error) {
    std::cerr << "pragmeter: " << error.what() << '\n';
    return RewriterStatus::badUsage;
  }
}
