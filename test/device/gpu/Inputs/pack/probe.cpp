// Prints what the driver and CUPTI say of themselves, with none of Pragmeter's code. It fails if
// there is no GPU. The argument is CUPTI's library.
#include <cstdio>
#include <cuda.h>
#include <dlfcn.h>

#define CALL(name, ...) reinterpret_cast<decltype(&name)>(dlsym(driver, #name))(__VA_ARGS__)

int main(int, char **argv) {
  // The lines must survive a crash in the next call.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver)
    return std::printf("There is no driver: %s\n", dlerror()), 1;
  int version = 0, count = 0;
  CALL(cuDriverGetVersion, &version);
  std::printf("Driver: CUDA %d.%d\n", version / 1000, version % 1000 / 10);
  if (const CUresult error = CALL(cuInit, 0))
    return std::printf("cuInit gave %d\n", error), 1;
  CALL(cuDeviceGetCount, &count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    CUdevice device = 0;
    char name[256] = "";
    int major = 0, minor = 0;
    CALL(cuDeviceGet, &device, ordinal);
    CALL(cuDeviceGetName, name, sizeof name, device);
    CALL(cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    CALL(cuDeviceGetAttribute, &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    std::printf("GPU %d: %s, sm_%d%d\n", ordinal, name, major, minor);
  }

  void *cupti = dlopen(argv[1], RTLD_NOW);
  void *getVersion = cupti ? dlsym(cupti, "cuptiGetVersion") : nullptr;
  if (!getVersion)
    return std::printf("CUPTI: %s\n", dlerror()), !count;
  unsigned apiVersion = 0;
  Dl_info file{};
  reinterpret_cast<int (*)(unsigned *)>(getVersion)(&apiVersion);
  dladdr(getVersion, &file);
  std::printf("CUPTI: API version %u, %s\n", apiVersion, file.dli_fname);
  return !count;
}
