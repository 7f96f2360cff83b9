// Builds a CUDA kernel with nvcc and with NVRTC, and compares what ptxas says of each.
#pragma once

#include "tools/kernel/BuildDirectory.h"
#include "tools/kernel/Sources.h"
#include "tools/kernel/Toolkit.h"

namespace pragmeter::kernel {

/// Prints the comparison. NVRTC's build is left out, with a warning, if it cannot read the file.
std::vector<GpuBuild> buildKernelCubins(const Experiment &experiment,
                                        const BuildDirectory &directory, const Toolkit &toolkit,
                                        const std::string &architecture);

GpuBuild buildReferenceCubin(const Experiment &experiment, const BuildDirectory &directory,
                             const Toolkit &toolkit, const std::string &architecture);

} // namespace pragmeter::kernel
