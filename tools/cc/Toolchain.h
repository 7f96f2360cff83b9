// Which compiler this is, and what it needs to find Pragmeter.
#pragma once

#include "sites/directive/AutoOptions.h"
#include "tools/cc/CommandLine.h"

#include <filesystem>

namespace pragmeter {

enum class Family { Unknown, Gnu, Clang, Flang, Nvcc };

/// The options of pragmeter-cc that change the code.
struct Features {
  bool countsWork = false;
  AutoOptions automatic;
  Words automaticOptions; ///< As they were given, with no dashes in front.

  /// False if `option` is not for --auto. Throws if it is a bad one.
  bool readAutomatic(std::string_view option);
};

class Toolchain {
public:
  /// Asks the compiler, every time: what stands behind a wrapper such as mpicc or ftn can change
  /// with any setting or file, and the question costs a few milliseconds.
  Toolchain(Words command, const CommandLine &line, Features features = {});

  void refuseIfUnknown() const;

  /// Says so if the compiler cannot do what an option asks.
  void warnOfUnusableFeatures(const CommandLine &line) const;

  Words pluginFlags(const CommandLine &line) const;
  Words compileFlags(Language language) const;
  /// The arguments of a link, with the runtime added.
  Words withRuntime(const Words &arguments, const CommandLine &line) const;
  /// Throws if it was not built.
  std::string rewriter(Language language) const;

  /// Such as "gfortran 12.2.0".
  std::string nameAndRelease(bool forFortran) const;
  /// The one-word flags that reach the compiler, with those that a wrapper adds to `flags`.
  /// `scratch` is a path for a response file.
  Words flagsReceived(const Words &flags, bool forFortran, const std::string &scratch) const;

  Words command;
  std::string description; ///< The line in which it gave its name.
  Family family = Family::Unknown;
  bool loadsPlugin = false;
  const Features features;

private:
  std::string passFlag() const;

  std::filesystem::path prefix;
  bool loadsPass = false; ///< The one that counts work.
  unsigned major = 0;
};

} // namespace pragmeter
