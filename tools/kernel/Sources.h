// The text of the generated files.
#pragma once

#include "tools/kernel/Experiment.h"

namespace pragmeter::kernel {

/// A kernel as one compiler has built it for the GPU.
struct GpuBuild {
  std::string id; ///< Names its variables.
  std::string compiler, cubin, entry;
};

const char *suffixOf(Language language);

/// Each includes the user's file, so that static functions and templates can be reached.
std::string kernelSource(const Experiment &experiment);
std::string referenceSource(const Experiment &experiment);

/// `builds` is empty for a kernel on the CPU, and likewise `reference`.
std::string timeSource(const Experiment &experiment, const std::vector<GpuBuild> &builds);
std::string checkSource(const Experiment &experiment, const std::vector<GpuBuild> &builds,
                        const std::optional<GpuBuild> &reference);

} // namespace pragmeter::kernel
