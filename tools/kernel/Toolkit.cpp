#include "tools/kernel/Toolkit.h"

#include "support/InputError.h"
#include "support/commands/Strings.h"

#include <dlfcn.h>
#include <unistd.h>

namespace pragmeter::kernel {
namespace {

namespace fs = std::filesystem;

std::string environment(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

std::string findNvcc(const std::string &chosen) {
  std::vector<std::string> directories = support::split(environment("PATH"), ':');
  if (chosen.find('/') != std::string::npos)
    directories = {""};
  else if (chosen.empty())
    directories.insert(directories.end(),
                       {environment("CUDA_HOME") + "/bin", "/usr/local/cuda/bin"});
  for (const fs::path directory : directories)
    if (const fs::path file = directory / (chosen.empty() ? "nvcc" : chosen);
        ::access(file.c_str(), X_OK) == 0)
      return file;
  throw InputError("a CUDA kernel needs nvcc, and there is no " +
                   (chosen.empty() ? "nvcc on the PATH" : chosen) + "; name it with --compiler");
}

} // namespace

Toolkit::Toolkit(const std::string &compiler) : nvcc(findNvcc(compiler)) {
  if (fs::path(nvcc).filename().string().find("nvcc") == std::string::npos)
    throw InputError("--compiler " + compiler + ": a CUDA kernel is built by nvcc and NVRTC");
  // What is on the PATH may be a script that runs the real one.
  for (const fs::path &root : {fs::canonical(nvcc).parent_path().parent_path(),
                               fs::path(environment("CUDA_HOME")), fs::path("/usr/local/cuda")})
    if (!root.empty() && fs::exists(root / "include" / "cuda.h")) {
      headers = root / "include";
      libraries = root / (fs::exists(root / "lib64") ? "lib64" : "lib");
      return;
    }
  throw InputError("the toolkit of " + nvcc + " has no include/cuda.h; set CUDA_HOME to it");
}

std::optional<std::string> architectureOfGpu() {
  constexpr int capabilityMajor = 75, capabilityMinor = 76;
  void *driver = ::dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver)
    return std::nullopt;
  const auto start = reinterpret_cast<int (*)(unsigned)>(::dlsym(driver, "cuInit"));
  const auto ask =
      reinterpret_cast<int (*)(int *, int, int)>(::dlsym(driver, "cuDeviceGetAttribute"));
  int major = 0, minor = 0;
  if (!start || !ask || start(0) || ask(&major, capabilityMajor, 0) ||
      ask(&minor, capabilityMinor, 0))
    return std::nullopt;
  return "sm_" + std::to_string(major) + std::to_string(minor);
}

} // namespace pragmeter::kernel
