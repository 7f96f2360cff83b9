// nvcc runs a host compiler to preprocess each side of a file, to compile and to link. We stand in
// for that compiler, and rewrite the host side only. Device code is thus nvcc's own, and so is the
// meaning of nvcc's options.
#pragma once

#include "tools/cc/Toolchain.h"

#include <optional>

namespace pragmeter {

/// What the launcher and its stand-ins share, in the launcher's scratch directory.
struct NvccRun {
  static constexpr const char *variable = "PRAGMETER_CC_NVCC"; ///< Holds `directory`.
  std::filesystem::path directory;

  std::filesystem::path standIns() const { return directory / "bin"; }
  /// The real host compiler's directory, then the launcher's options, each ended by a zero byte.
  std::string settings() const { return directory / "settings"; }
  /// Those of nvcc's flags for device code that a run records, between spaces.
  std::string deviceFlags() const { return directory / "flags"; }
  // The rewriter's messages wait here until nvcc has had its say: an error of the user's own is
  // better told by their compiler.
  std::string warnings() const { return directory / "warnings"; }
  std::string errors() const { return directory / "errors"; }
  /// Has a line for the place of each directive that the side has seen.
  std::string directives(bool onDeviceSide) const {
    return directory / (onDeviceSide ? "device" : "host");
  }
  /// Exists once the errors have stopped nvcc.
  std::string stopped() const { return directory / "stopped"; }
};

/// Nvcc.cpp: carries out one nvcc command. Returns the exit status.
int driveNvcc(const Toolchain &toolchain, const Words &arguments, const Words &unmeasured);

/// NvccHost.cpp: nothing unless `program`, our argv[0], is a stand-in. Else the exit status.
std::optional<int> serveNvcc(const std::filesystem::path &program, const Words &arguments);

} // namespace pragmeter
