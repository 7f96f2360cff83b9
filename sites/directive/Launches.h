// What counts as a launch in the user's code. The compiler launcher asks too, so this needs no
// LLVM.
#pragma once

#include <filesystem>
#include <string_view>

namespace pragmeter {

struct LaunchFunction {
  std::string_view name;
  unsigned subject; ///< Which argument is the kernel or graph.

  bool isDriver() const { return !name.starts_with("cuda"); }
  bool launchesGraph() const { return name.ends_with("GraphLaunch"); }
};

inline constexpr LaunchFunction launchFunctions[] = {
    {"cudaLaunchKernel", 0},    {"cudaLaunchKernelEx", 1},
    {"cudaLaunchKernelExC", 1}, {"cudaLaunchCooperativeKernel", 0},
    {"cudaGraphLaunch", 0},     {"cuLaunchKernel", 0},
    {"cuLaunchKernelEx", 1},    {"cuLaunchCooperativeKernel", 0},
    {"cuGraphLaunch", 0}};

/// Null for any other name. Every identifier of a compilation comes through here.
inline const LaunchFunction *findLaunchFunction(std::string_view name) {
  if (!name.starts_with("cu"))
    return nullptr;
  // With per-thread default streams, CUDA's headers rename them.
  if (constexpr std::string_view suffix = "_ptsz"; name.ends_with(suffix))
    name.remove_suffix(suffix.size());
  for (const LaunchFunction &function : launchFunctions)
    if (function.name == name)
      return &function;
  return nullptr;
}

inline bool holdsCudaHeaders(const std::filesystem::path &directory) {
  std::error_code absent;
  return std::filesystem::exists(directory / "cuda_runtime_api.h", absent) &&
         std::filesystem::exists(directory / "driver_types.h", absent);
}

/// nvcc and most builds name CUDA's headers with -I, but they are system headers all the same.
inline bool isInCudaToolkit(const std::filesystem::path &file) {
  for (std::filesystem::path directory = file.lexically_normal().parent_path();
       directory.has_relative_path(); directory = directory.parent_path())
    if (holdsCudaHeaders(directory))
      return true;
  return false;
}

} // namespace pragmeter
