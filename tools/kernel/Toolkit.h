// The CUDA toolkit and the GPU. Both are found at run time, so building this needs neither.
#pragma once

#include <filesystem>
#include <optional>

namespace pragmeter::kernel {

struct Toolkit {
  /// `compiler` may be empty. Throws InputError if there is no nvcc.
  explicit Toolkit(const std::string &compiler);

  std::string nvcc;
  std::filesystem::path headers, libraries;
};

/// That of the first GPU, such as "sm_90".
std::optional<std::string> architectureOfGpu();

} // namespace pragmeter::kernel
