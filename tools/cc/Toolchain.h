// Which compiler this is, and what it needs to find Pragmeter.
#pragma once

#include "tools/cc/CommandLine.h"

#include <filesystem>

namespace pragmeter {

enum class Family { Unknown, Gnu, Clang, Flang, Nvcc };

class Toolchain {
public:
  /// Asks the compiler, every time: what stands behind a wrapper such as mpicc or ftn can change
  /// with any setting or file, and the question costs a few milliseconds.
  Toolchain(Words command, const CommandLine &line);

  void refuseIfUnknown() const;

  std::string pluginFlag() const { return "--config=" + (prefix / "pragmeter.cfg").native(); }
  Words compileFlags(Language language) const;
  /// The arguments of a link, with the runtime added.
  Words withRuntime(const Words &arguments, const CommandLine &line) const;
  /// Throws if it was not built.
  std::string rewriter(Language language) const;

  Words command;
  std::string description; ///< The line in which it gave its name.
  Family family = Family::Unknown;
  bool loadsPlugin = false;

private:
  std::filesystem::path prefix;
  unsigned major = 0;
};

} // namespace pragmeter
