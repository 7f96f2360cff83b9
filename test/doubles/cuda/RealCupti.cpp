// What works without a device is left to the real libcupti.
#include "test/doubles/cuda/Cupti.h"

#include <algorithm>
#include <cupti_profiler_host.h>
#include <dlfcn.h>

void *cudadouble::realCupti(const char *name) {
  static void *const library = [] {
    constexpr int mode = RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND;
    // It asks for this one by name alone, and the toolkit need not be on the loader's path.
    dlopen(REAL_CUPTI_DIRECTORY "/libnvperf_host.so", mode);
    return dlopen(REAL_CUPTI, mode);
  }();
  void *function = library ? dlsym(library, name) : nullptr;
  require(function, "the real libcupti, " REAL_CUPTI ", cannot be used");
  return function;
}

uint32_t cudadouble::version() {
  static const uint32_t claimed = [] {
    uint32_t real = 0;
    REAL_CUPTI_FUNCTION(cuptiGetVersion)(&real);
    Dl_info own{};
    dladdr(reinterpret_cast<void *>(&realCupti), &own);
    const bool is12 = std::string_view(own.dli_fname).ends_with(".so.12");
    return uint32_t(option("cupti", is12 ? std::min(real, 28U) : std::max(real, 130000U)));
  }();
  return claimed;
}

CUptiResult cuptiGetVersion(uint32_t *version) {
  *version = cudadouble::version();
  return CUPTI_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FORWARD(name, parameters, arguments)                                                       \
  CUptiResult name parameters {                                                                    \
    static const auto real = REAL_CUPTI_FUNCTION(name);                                            \
    return real arguments;                                                                         \
  }
#define FORWARD_HOST(name)                                                                         \
  FORWARD(cuptiProfilerHost##name, (CUpti_Profiler_Host_##name##_Params * all), (all))
// NOLINTEND(bugprone-macro-parentheses)

FORWARD(cuptiGetResultString, (CUptiResult result, const char **text), (result, text))
FORWARD(cuptiGetCallbackName, (CUpti_CallbackDomain domain, uint32_t id, const char **name),
        (domain, id, name))
FORWARD(cuptiActivityGetNextRecord, (uint8_t *buffer, size_t bytes, CUpti_Activity **record),
        (buffer, bytes, record))
FORWARD_HOST(Initialize)
FORWARD_HOST(Deinitialize)
FORWARD_HOST(GetSupportedChips)
FORWARD_HOST(GetSubMetrics)
FORWARD_HOST(GetMetricProperties)
FORWARD_HOST(ConfigAddMetrics)
FORWARD_HOST(GetConfigImageSize)
FORWARD_HOST(GetConfigImage)
FORWARD_HOST(GetNumOfPasses)
