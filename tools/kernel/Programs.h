// Builds `check` and `time` in the build directory.
#pragma once

#include "tools/kernel/Cubins.h"

namespace pragmeter::kernel {

class Programs {
public:
  /// Builds what the two share. All functions throw InputError.
  Programs(const Experiment &experiment, const BuildDirectory &directory);

  /// Each returns the program's path.
  std::string buildCheck();
  std::string buildTime();

  bool canRun = true; ///< False for a CUDA kernel where there is no GPU.

private:
  void buildHarness();
  std::string compileOwn(const std::string &source, const Words &flags) const;
  std::string compilerFor(Language language) const;
  /// The start of a command that compiles the user's code.
  Words userCommand(const Signature &function, const std::string &source) const;
  void buildLibrary(const Signature &function, const std::string &name, const std::string &source,
                    bool optimised) const;

  const Experiment &experiment;
  const BuildDirectory &directory;
  std::optional<Toolkit> toolkit;
  std::string architecture;
  std::vector<GpuBuild> gpuBuilds;
  Words harness; ///< Its objects and libraries.
};

} // namespace pragmeter::kernel
