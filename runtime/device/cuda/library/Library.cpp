#include "runtime/device/cuda/library/Library.h"

#include "runtime/device/cuda/library/Probe.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/Loader.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

namespace pragmeter::cupti {
namespace {

constexpr int oldestMajor = 12, newestMajor = 13;
// Up to CUDA 12.9, CUPTI counted its versions. Since then 130201 means 13.2.1.
constexpr uint32_t cupti12_6 = 24, cupti12_8 = 26, cupti12_9 = 28;

constexpr const char *driverFile = "libcuda.so.1", *oldestRelease = "12.6";

constinit const std::string *cuptiFile = nullptr;
constinit void *cuptiHandle = nullptr;

#define PRAGMETER_FIND(name)                                                                       \
  library.name = reinterpret_cast<decltype(library.name)>(required(handle, #name, file, since));

void *required(void *handle, const char *name, const std::string &file, const char *since) {
  void *function = findSymbol(handle, name);
  if (!function)
    throw Failure{file + " lacks " + name + "; use CUDA " + since + " or later"};
  return function;
}

struct Place {
  std::string file;
  int major = 0;
};

std::vector<Place> placesOfCupti() {
  std::vector<std::string> directories{"", PRAGMETER_CUPTI_DIRECTORY "/"};
  for (const char *root :
       {static_cast<const char *>(secure_getenv("CUDA_HOME")), "/usr/local/cuda"})
    if (root && *root)
      for (const char *directory : {"/extras/CUPTI/lib64/", "/lib64/"})
        directories.push_back(std::string(root) + directory);
  std::vector<Place> places;
  const int driverMajor = library.driverVersion ? library.driverVersion / 1000 : newestMajor;
  for (int major = std::min(driverMajor, newestMajor); major >= oldestMajor; --major)
    for (const std::string &directory : directories)
      places.push_back({directory + "libcupti.so." + std::to_string(major), major});
  return places;
}

void adoptCupti(void *handle, const std::string &file, Probing probing) {
  const char *since = oldestRelease;
  void *getVersion = required(handle, "cuptiGetVersion", file, since);
  // Where 13.2.23 finds no driver that suits it, its every function recurses until the stack ends.
  // So its version cannot be asked for, but this function came with that release.
  const bool suspect = findSymbol(handle, "cuptiActivityGetStructSize");
  if ((suspect || probing == Probing::All) &&
      crashesAtStart(fileAt(getVersion), fileAt(reinterpret_cast<void *>(library.cuInit))))
    throw Failure{fileAt(getVersion) + " crashes as it starts, " +
                  (library.driverVersion ? "with the driver of CUDA " + describeDriverVersion()
                                         : "with no driver loaded") +
                  "; set PRAGMETER_CUPTI to the libcupti.so of another CUDA release"};
  reinterpret_cast<decltype(&cuptiGetVersion)>(getVersion)(&library.cuptiVersion);
  // Another major release may lay its records out differently.
  if (library.cuptiVersion < cupti12_6 || library.cuptiVersion / 10000 > newestMajor)
    throw Failure{file + " is CUPTI " + describeCuptiVersion() +
                  "; set PRAGMETER_CUPTI to a libcupti.so of CUDA 12.6 to 13.x"};
  PRAGMETER_CUPTI_FUNCTIONS(PRAGMETER_FIND)
  library.free = reinterpret_cast<decltype(library.free)>(findGlobalSymbol("free"));
  cuptiFile = new std::string(file);
  cuptiHandle = handle;
}

std::string explain(CUptiResult result, const char *function) {
  switch (result) {
  case CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED:
    return "another profiler or debugger, such as Nsight or cuda-gdb, is attached; run without it";
  case CUPTI_ERROR_INSUFFICIENT_PRIVILEGES:
    return "the driver restricts GPU counters to administrators; ask yours to load it with "
           "NVreg_RestrictProfilingToAdminUsers=0";
  case CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES:
    return "the hypervisor forbids profiling this virtual GPU; ask its administrator to allow it";
  case CUPTI_ERROR_HARDWARE_BUSY:
    return "another process, such as DCGM or another rank, holds the GPU's counters; stop it, or "
           "measure one process on each GPU";
  default:
    const char *name = nullptr;
    library.cuptiGetResultString(result, &name);
    std::string text = std::string(function) + " failed with " +
                       (name ? std::string(name) : "error " + std::to_string(result));
    if (library.driverVersion &&
        (result == CUPTI_ERROR_NOT_INITIALIZED || result == CUPTI_ERROR_UNKNOWN))
      text += "; check that CUPTI " + describeCuptiVersion() + " suits this driver, of CUDA " +
              describeDriverVersion() + ", or name another libcupti in PRAGMETER_CUPTI";
    if (library.cuptiVersion >= cupti13_0 &&
        (result == CUPTI_ERROR_NOT_SUPPORTED || result == CUPTI_ERROR_INVALID_DEVICE))
      text += "; for a GPU older than Turing, set PRAGMETER_CUPTI to a libcupti.so.12";
    return text;
  }
}

} // namespace

constinit Library library;

bool driverExists() {
  std::string ignored;
  return loadLibrary(driverFile, ignored);
}

bool driverHasStarted() {
  std::string ignored;
  const auto getCount = reinterpret_cast<decltype(&cuDeviceGetCount)>(findSymbol(
      isLoaded("libcuda.so") ? loadLibrary(driverFile, ignored) : nullptr, "cuDeviceGetCount"));
  int count = 0;
  return getCount && getCount(&count) != CUDA_ERROR_NOT_INITIALIZED;
}

void loadDriver() {
  const std::string file = driverFile;
  const char *since = oldestRelease;
  std::string error;
  void *handle = loadLibrary(file.c_str(), error);
  if (!handle)
    throw Failure{"there is no NVIDIA driver (" + error + "); run on a machine with a GPU"};
  PRAGMETER_FIND(cuDriverGetVersion)
  if (library.cuDriverGetVersion(&library.driverVersion) != CUDA_SUCCESS)
    throw Failure{"libcuda.so.1 is the toolkit's stub, not a driver; take its directory out of "
                  "LD_LIBRARY_PATH"};
  if (library.driverVersion < oldestMajor * 1000)
    throw Failure{"the driver runs CUDA " + describeDriverVersion() +
                  " at most; install one for CUDA 12.6 or later"};
  PRAGMETER_DRIVER_FUNCTIONS(PRAGMETER_FIND)
  library.cuCtxRecordEvent =
      reinterpret_cast<decltype(&cuCtxRecordEvent)>(findSymbol(handle, "cuCtxRecordEvent"));
}

void loadCupti(const std::string &path, Probing probing, void (*attach)()) {
  std::string firstError;
  std::optional<Failure> firstFailure;
  std::vector<void *> tried;
  int failedMajor = -1;
  for (const auto &[file, major] : path.empty() ? placesOfCupti() : std::vector{Place{path}}) {
    std::string error;
    void *handle = major == failedMajor ? nullptr : loadLibrary(file.c_str(), error);
    if (firstError.empty())
      firstError = error;
    if (!handle || std::ranges::count(tried, handle))
      continue;
    tried.push_back(handle);
    try {
      adoptCupti(handle, file, probing);
      // What one release cannot attach to, such as Volta for 13, an older one may.
      failedMajor = major;
      if (attach)
        attach();
      return;
    } catch (const Failure &failure) {
      if (failure.result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        throw;
      if (!firstFailure)
        firstFailure = failure;
    }
  }
  throw firstFailure.value_or(
      Failure{"CUPTI cannot be loaded (" + firstError +
              "); set PRAGMETER_CUPTI to the libcupti.so of a CUDA toolkit that the driver runs"});
}

void loadProfiler() {
  const std::string &file = *cuptiFile;
  void *handle = cuptiHandle;
  constexpr const char *since = "12.6 Update 2";
  PRAGMETER_PROFILER_FUNCTIONS(PRAGMETER_FIND)
  // libcupti asks for these by name alone, which fails where we found it by a path.
  const std::string directory = file.substr(0, file.rfind('/') + 1);
  std::string ignored;
  if (!directory.empty())
    for (const char *name : {"libnvperf_host.so", "libnvperf_target.so"})
      loadLibrary((directory + name).c_str(), ignored);
}

#undef PRAGMETER_FIND

void checkCapability(int major, int minor) {
  if (library.cuptiVersion >= cupti13_0 && std::pair(major, minor) < std::pair(7, 5))
    throw Failure{"CUPTI " + describeCuptiVersion() + " cannot trace a GPU of compute capability " +
                  std::to_string(major) + "." + std::to_string(minor) +
                  "; set PRAGMETER_CUPTI to the libcupti.so.12 of CUDA 12.6 or later"};
}

void check(CUptiResult result, const char *function) {
  if (result != CUPTI_SUCCESS)
    throw Failure{explain(result, function), result};
}

std::string describeDriverVersion() {
  return std::to_string(library.driverVersion / 1000) + "." +
         std::to_string(library.driverVersion % 1000 / 10);
}

std::string describeCuptiVersion() {
  const uint32_t version = library.cuptiVersion;
  if (version >= cupti13_0)
    return std::to_string(version / 10000) + "." + std::to_string(version / 100 % 100);
  return version >= cupti12_9   ? "12.9"
         : version >= cupti12_8 ? "12.8"
         : version >= cupti12_6 ? "12.6"
                                : "12.5 or older";
}

} // namespace pragmeter::cupti
