// Compiles with NVRTC, as a framework does at run time.
#pragma once

#include "tools/kernel/Toolkit.h"

#include <vector>

namespace pragmeter::kernel {

struct NvrtcResult {
  std::string cubin; ///< Empty if it failed; the log then says why.
  std::string log;
  std::vector<std::string> ignoredFlags = {};
};

/// `flags` are nvcc's. `kernel` is an expression that names the kernel.
NvrtcResult compileWithNvrtc(const Toolkit &toolkit, const std::string &source,
                             const std::string &kernel, const std::string &architecture,
                             const std::vector<std::string> &flags);

} // namespace pragmeter::kernel
