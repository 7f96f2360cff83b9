// The directory in which the programs are written and built.
#pragma once

#include "support/commands/Process.h"
#include "support/commands/Scratch.h"
#include "tools/kernel/Options.h"

namespace pragmeter::kernel {

class BuildDirectory {
public:
  /// A temporary directory, unless the options keep one. That must hold nothing yet.
  explicit BuildDirectory(const Options &options);

  std::string path(const std::string &file) const { return root / file; }
  /// Returns its path.
  std::string write(const std::string &file, std::string_view text) const;
  /// Runs a compiler in the user's directory, notes the command in build.sh, and returns what it
  /// said. If it fails, prints that and throws InputError.
  std::string build(const Words &command, const std::string &what) const;

  std::string kept; ///< As the user knows it; empty if it is temporary.

private:
  std::optional<Scratch> scratch;
  std::filesystem::path root;
};

} // namespace pragmeter::kernel
