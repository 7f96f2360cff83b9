// Fortran: the real compiler preprocesses, if the file needs that, and compiles the rewriter's
// text.

#include "rewrite/source/Disguise.h"
#include "rewrite/source/ExpandedFile.h"
#include "rewrite/source/Text.h"
#include "support/commands/Files.h"
#include "tools/cc/Job.h"

namespace pragmeter {
namespace {

namespace fs = std::filesystem;
using namespace fortran;

Words describingFlags(const Job &job) {
  const std::string &name = job.source.languageName;
  return (name.empty() ? Words{} : Words{"-x", name}) + job.flags();
}

Dialect dialectFor(const Job &job) {
  return dialectOf(job.source.name(), describingFlags(job),
                   job.toolchain.family == Family::Flang ? Compiler::Flang : Compiler::Gfortran);
}

/// Sites are named by their files and lines.
Words withLineMarkers(Words flags) {
  std::erase(flags, "-P");
  return flags;
}

std::string formFlag(const Dialect &dialect) {
  return dialect.fixedForm ? "-ffixed-form" : "-ffree-form";
}

/// The compiler would look beside the source, and it is given a copy.
std::string sourceDirectoryFlag(const Job &job) {
  const fs::path directory = fs::path(job.source.name()).parent_path();
  return "-I" + (directory.empty() ? "." : directory.native());
}

Words disguised(const Job &job, const IncludeTree &tree, bool backslashesToo) {
  const std::string directory = job.temporary("disguised");
  fs::create_directory(directory);
  Words flags = backslashesToo ? withLineMarkers(describingFlags(job)) : describingFlags(job);
  for (std::string &flag : flags)
    if (backslashesToo && flag.starts_with("-D"))
      flag = hideBackslashes(flag);
  return Words{sourceDirectoryFlag(job)} + flags +
         Words{tree.writeDisguised(directory, backslashesToo)};
}

std::optional<Words> forGfortran(const Job &job, std::string text, const Dialect &dialect) {
  const std::string rewritten = job.namesake(dialect.fixedForm ? ".f" : ".f90");
  Words options = {"-o", rewritten, "--compiler=gfortran"};
  if (dialect.preprocess) {
    const std::string preprocessed = job.temporary("preprocessed");
    text = job.preprocess(withLineMarkers(job.flags()) + job.input(), preprocessed);
    options.push_back("--preprocessed=" + preprocessed);
  }
  const Words flags = Words{formFlag(dialect)} + describingFlags(job);
  if (mentionsMeter(loadSource(text, job.source.name(), dialect).lines, dialect))
    job.rewrite(options, flags);
  else if (!job.choosesSites || !job.tryRewriting(options, flags))
    return std::nullopt;
  job.showWarnings();

  // Dependencies take in modules, which only the front end sees.
  if (const Words dependencies = job.dependencyFlags(); !dependencies.empty()) {
    const std::string log = job.temporary("dependencies.log");
    if (const int status = job.runCompiler(
            job.flags() + dependencies + Words{"-fsyntax-only"} + job.input(), {.errors = log})) {
      Job::show(log);
      throw Failed{status};
    }
  }
  // With -fpreprocessed, gfortran takes the first line marker for the file's name and directory.
  return job.flagsAfterPreprocessing() + Words{formFlag(dialect), "-fpreprocessed", rewritten};
}

void refuseStripped(const Job &job, const IncludeTree &tree, const std::string &text,
                    const std::string &remedy) {
  for (const std::string &file : tree.strippedFiles(splitLines(text, job.source.name())))
    job.giveUp("Flang's preprocessor has dropped the directives of " + file + "; " + remedy);
}

std::optional<Words> forFlang(const Job &job, std::string text, const Dialect &dialect) {
  const IncludeTree tree(text, job.source.name(), dialect);
  refuseStripped(job, tree, text,
                 "preprocess through pragmeter-cc too (with CMake and Ninja, configure with "
                 "FC='pragmeter-cc flang' in place of a compiler launcher)");
  const bool mayHaveDirectives = tree.mentionsMeter() || tree.hasComputedInclude();
  if (!mayHaveDirectives && !job.choosesSites)
    return std::nullopt;

  const std::string rewritten = job.namesake(dialect.fixedForm ? ".f" : ".f90");
  Words options = {"-o", rewritten, "--compiler=flang"}, form = {formFlag(dialect)};
  // Flang obeys preprocessor lines in any file.
  if (dialect.preprocess || tree.hasPreprocessorLines()) {
    const std::string preprocessed = job.temporary("preprocessed");
    text = job.preprocess(disguised(job, tree, true), preprocessed);
    refuseStripped(job, tree, text, "name that file in the #include line itself, not by a macro");
    options.push_back("--preprocessed=" + preprocessed);
    if (dialect.fixedForm)
      form.push_back("-ffixed-line-length=" + std::to_string(flangOutputColumns));
  }
  if (mayHaveDirectives)
    job.rewrite(options, describingFlags(job) + form);
  else if (!job.tryRewriting(options, describingFlags(job) + form))
    return std::nullopt;
  job.showWarnings();
  return job.flagsAfterPreprocessing() + form +
         Words{sourceDirectoryFlag(job), "-nocpp", rewritten};
}

} // namespace

std::optional<Words> instrumentFortran(const Job &job) {
  const std::optional<std::string> text = support::readFile(job.path());
  if (!text)
    return std::nullopt;
  const Dialect dialect = dialectFor(job);
  if (job.toolchain.family == Family::Flang)
    return forFlang(job, *text, dialect);
  if (job.toolchain.family == Family::Gnu)
    return forGfortran(job, *text, dialect);
  if (IncludeTree(*text, job.source.name(), dialect).mentionsMeter())
    job.giveUp("it is Fortran, and the compiler says that it is " + job.toolchain.description +
               "; use gfortran or Flang, or compile what 'pragmeter rewrite FILE -- FLAGS' prints");
  return std::nullopt;
}

std::string writtenFile(const Argument &source) {
  std::string name = fs::path(source.name()).stem();
  if (source.language != Language::Fortran || !name.ends_with("-pp"))
    return source.name();
  name.erase(name.rfind('-'));
  for (const Line &line : splitLines(support::readFile(source.name()).value_or(""), source.name()))
    if (fs::path(line.file).filename() == name)
      return std::string(line.file);
  return source.name();
}

void warnOfPragmas(const Job &job) {
  const std::string text = support::readFile(job.path()).value_or("");
  if (text.find("pragma") == std::string::npos)
    return;
  for (const Line &line : splitLines(text, job.source.name()))
    if (const std::string words = squeezed(line.text);
        words.starts_with("#pragmameter") || words.starts_with("!$pragmameter"))
      std::fprintf(stderr,
                   "%s:%u: warning: this measures nothing; in Fortran, a directive starts with "
                   "'!$meter'\n",
                   std::string(line.file).c_str(), line.number);
}

std::optional<Words> disguisedForFlang(const Job &job) {
  const IncludeTree tree(support::readFile(job.path()).value_or(""), job.source.name(),
                         dialectFor(job));
  return tree.mentionsMeter() ? std::optional(disguised(job, tree, false)) : std::nullopt;
}

} // namespace pragmeter
