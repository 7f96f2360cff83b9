// rewrite-c: instruments C and C++ as text, for compilers that cannot load the plugin.
#include "rewrite/Arguments.h"
#include "rewrite/c/Check.h"
#include "rewrite/c/Rewriter.h"
#include "rewrite/c/parse/Chevrons.h"
#include "rewrite/c/parse/Respelling.h"
#include "rewrite/flags/CudaFlags.h"
#include "rewrite/flags/Flags.h"
#include "sites/directive/Launches.h"
#include "support/commands/Files.h"

#include <clang/Tooling/CompilationDatabase.h>
#include <filesystem>
#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

struct Options : RewriterArguments {
  std::string database;
  std::string macros;      ///< Has the -dD lines, if `preprocessed` does not.
  std::string plainLayout; ///< Is created if the source has one; see Layout.h.
  std::vector<std::string> searchPath;
  bool checks = false, hidesOpenMP = false;
};

Options parseOptions(std::span<const std::string> words) {
  Options options;
  while (!words.empty()) {
    if (options.take(words))
      continue;
    llvm::StringRef word = words.front();
    words = words.subspan(1);
    if (word == "-p" && !words.empty()) {
      options.database = words.front();
      words = words.subspan(1);
    } else if (word == "--check") {
      options.checks = true;
    } else if (word == "--hide-openmp") {
      options.hidesOpenMP = true;
    } else if (word.consume_front("--searched=")) {
      options.searchPath.emplace_back(word);
    } else if (word.consume_front("--macros=")) {
      options.macros = word;
    } else if (word.consume_front("--plain-layout=")) {
      options.plainLayout = word;
    } else {
      throw std::runtime_error("unexpected '" + word.str() + "'; compiler flags go after --");
    }
  }
  // A compilation database changes the directory.
  for (std::string *path : {&options.output, &options.preprocessed, &options.database,
                            &options.macros, &options.plainLayout})
    if (!path->empty())
      *path = fs::absolute(*path);
  if (options.file.empty())
    throw std::runtime_error("no file named; use FILE [-o OUT] [-p BUILD-DIR] -- FLAGS");
  return options;
}

std::string contentsOf(const std::string &file) {
  const auto buffer = llvm::MemoryBuffer::getFile(file);
  if (!buffer)
    throw std::runtime_error("cannot read " + file + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

/// Takes the file's flags and directory from a compilation database.
void adoptBuild(Options &options) {
  std::string problem;
  const fs::path given = options.database;
  const auto database = clang::tooling::CompilationDatabase::loadFromDirectory(
      (fs::is_regular_file(given) ? given.parent_path() : given).string(), problem);
  if (!database)
    throw std::runtime_error("no readable compile_commands.json in " + options.database +
                             "; configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  options.file = fs::absolute(options.file).lexically_normal();
  const auto commands = database->getCompileCommands(options.file);
  if (commands.empty() || !commands[0].Heuristic.empty())
    throw std::runtime_error(options.database + " has no command for " + options.file +
                             "; give its flags after -- instead");
  fs::current_path(commands[0].Directory);
  options.flags.insert(options.flags.begin(), commands[0].CommandLine.begin() + 1,
                       commands[0].CommandLine.end());
}

/// Tries CUDA again without what only nvcc may be able to read.
Outcome rewriteCuda(Job job) {
  const auto fallsShort = [](const Outcome &each) {
    return each.status == Outcome::NotParsed || each.lostSites;
  };
  Outcome outcome = rewrite(job);
  const auto retry = [&] {
    if (Outcome next = rewrite(job); next.status == Outcome::Done && !next.lostSites)
      outcome = std::move(next);
  };
  if (fallsShort(outcome) && !std::exchange(job.skipsBodies, true))
    retry();
  // Such code may have a twin for Clang, with the same directives.
  if (fallsShort(outcome) && std::exchange(job.impersonated, nullptr))
    retry();
  return outcome;
}

void respell(const std::string &file, Job &job) {
  const auto buffer = llvm::MemoryBuffer::getFile(file);
  std::string text = buffer ? (*buffer)->getBuffer().str() : "";
  if (joinChevrons(text))
    job.respelt.emplace(file, std::move(text));
}

Outcome rewritePreprocessed(const Options &options, bool isCuda) {
  std::string preprocessed = contentsOf(options.preprocessed);
  RealCompiler real = readRealCompiler(
      options.macros.empty() ? preprocessed : contentsOf(options.macros) + preprocessed);
  real.searchPath = options.searchPath;
  if (isCuda)
    hideNvccMacros(real);
  Job job{parserCommand(options.file, options.flags, &real, isCuda), &preprocessed, &real,
          !llvm::StringRef(preprocessed).contains("#pragma meter")};
  job.automatic = options.automatic;
  job.automatic.fusesProducts = real.predefined.contains("__FP_FAST_FMA") && options.mayContract();
  job.hidesOpenMP = options.hidesOpenMP;
  job.build = options.build;
  job.countsWork = options.countsWork;
  if (!isCuda) {
    // As the plugin does, --auto goes by what the system's inline functions do.
    job.skipsBodies &= !job.automatic.any();
    job.respelt = respellForClang(real, options.flags);
    return rewrite(job);
  }
  for (const std::string &file : real.userFiles)
    if (!isInCudaToolkit(file))
      respell(file, job);
  if (!job.respelt.empty())
    joinChevrons(preprocessed);
  return rewriteCuda(job);
}

Outcome rewriteSource(const Options &options, bool isCuda) {
  if (!isCuda)
    return rewrite({.command = parserCommand(options.file, options.flags, nullptr, false),
                    .automatic = options.automatic});
  RealCompiler nvcc;
  nvcc.predefined["__NVCC__"] = "1";
  Job job{parserCommand(options.file, translateNvccFlags(options.flags), nullptr, true), nullptr,
          &nvcc};
  job.automatic = options.automatic;
  respell(options.file, job);
  return rewriteCuda(job);
}

int run(const std::vector<std::string> &arguments) {
  Options options = parseOptions(arguments);
  contentsOf(options.file);
  if (std::error_code absent; fs::equivalent(options.file, options.output, absent))
    throw std::runtime_error(
        "-o names the source itself, which is never changed; name another file");
  if (!options.database.empty())
    adoptBuild(options);
  // From libexec/pragmeter.
  const fs::path prefix = fs::canonical("/proc/self/exe").parent_path().parent_path().parent_path();
  options.flags.insert(options.flags.end(), {"-isystem", prefix / "include"});

  const bool isCuda = isCudaSource(options.file, options.flags);
  if (options.checks)
    return checkPrecision(parserCommand(
        options.file, isCuda ? translateNvccFlags(options.flags) : options.flags, nullptr, isCuda));
  const Outcome outcome = options.preprocessed.empty() ? rewriteSource(options, isCuda)
                                                       : rewritePreprocessed(options, isCuda);
  llvm::errs() << outcome.diagnostics;
  if (outcome.status != Outcome::Done)
    return outcome.status;
  if (llvm::Error error = llvm::writeToOutput(options.output.empty() ? "-" : options.output,
                                              [&](llvm::raw_ostream &out) {
                                                out << outcome.text;
                                                return llvm::Error::success();
                                              }))
    throw std::runtime_error("cannot write " + llvm::toString(std::move(error)));
  if (outcome.hasPlainLayout && !options.plainLayout.empty())
    support::writeFile(options.plainLayout, "");
  return Outcome::Done;
}

} // namespace
} // namespace pragmeter

int main(int argc, char **argv) {
  try {
    return pragmeter::run({argv + 1, argv + argc});
  } catch (const std::exception &problem) {
    llvm::errs() << "pragmeter: " << problem.what() << "\n";
    return pragmeter::RewriterStatus::badUsage;
  }
}
