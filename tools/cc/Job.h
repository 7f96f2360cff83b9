// One source file of a command, on its way to being compiled.
#pragma once

#include "tools/cc/Toolchain.h"

#include <optional>

namespace pragmeter {

/// Ends the launcher with this status. Whatever had to be said has been.
struct Failed {
  int status;
};

/// The source has directives, but must be built as it is. A warning has said why.
struct Unread {};

class Job {
public:
  /// `directory` is for this job's temporary files alone.
  Job(const Toolchain &toolchain, const CommandLine &line, const Argument &source,
      std::filesystem::path directory);

  /// The file to read the source from, which for standard input is a copy.
  const std::string &path() const { return readable; }
  std::string temporary(const std::string &name) const { return directory / name; }
  /// The rewriter creates it if the source can draw no warning about its layout.
  std::string signOfPlainLayout() const { return temporary("plain-layout"); }
  /// A path that gives outputs the names they would get from the source.
  std::string namesake(const std::string &suffix) const;

  /// The build's flags and ours, with no inputs, outputs or stage.
  Words flags() const;
  /// Likewise, for text that has been preprocessed.
  Words flagsAfterPreprocessing() const;
  /// The source, with its -x.
  Words input() const;
  /// The dependency options, with the file and target that the whole command implies spelt out.
  Words dependencyFlags() const;

  int runCompiler(const Words &arguments, Streams streams = {}) const;
  /// Throws if that fails. Its messages are kept for showWarnings().
  std::string preprocess(const Words &arguments, const std::string &output) const;
  void showWarnings() const { show(temporary("preprocessor.log")); }
  std::string preprocessorMessages() const;
  /// If the user's compiler finds fault with the source, lets it say so, and throws.
  void letCompilerSpeak() const;
  /// Throws Failed for a wrong directive, and Unread if the parser gives up, hangs or crashes.
  void rewrite(const Words &options, const Words &flags) const;
  /// For a source that has no directive: false, with a warning, if that fails.
  bool tryRewriting(const Words &options, const Words &flags) const;
  /// Its status is a RewriterStatus, unless it crashed or was stopped. Says nothing.
  Ending runRewriter(const Words &options, const Words &flags) const;
  /// What it said, and what follows from that.
  std::string rewriterMessages(Ending ending) const;
  /// Removes what compiling the source has written, if the command does not link.
  void removeOutput() const;
  [[noreturn]] void giveUp(const std::string &reason) const;

  static void show(const std::string &log);

  const Toolchain &toolchain;
  const CommandLine &line;
  const Argument &source;
  bool choosesSites; ///< By --auto.
  /// If nvcc runs this compiler: its name and release, and its flags for device code.
  std::string nvcc;
  Words nvccFlags;

  // Only C and C++ set these.
  bool hasDirectives = false;
  bool hasAmounts = false; ///< A directive has a clause that names variables.
  bool hasShownWarnings = false;

private:
  std::string describeBuild() const;
  int rewriteAndReport(const Words &options, const Words &flags) const;

  std::filesystem::path directory;
  std::string readable;
};

/// Each returns the arguments that compile the instrumented source, but for the stage and the
/// output; or nothing, if the source has no site.
std::optional<Words> instrumentC(Job &job);
std::optional<Words> instrumentFortran(const Job &job);

/// The file that the user wrote. CMake has Ninja compile a preprocessed copy, NAME-pp.f90.
std::string writtenFile(const Argument &source);
/// Warns of `#pragma meter` in Fortran, where it is no directive.
void warnOfPragmas(const Job &job);

/// The arguments for `flang -E` that keep the source's directives, if it has any.
std::optional<Words> disguisedForFlang(const Job &job);

} // namespace pragmeter
