// PAPI switches off all of the kernel's events, the software ones too, on a CPU that libpfm does
// not know. Preloaded with LIBPFM_ENCODE_INACTIVE=1, this has libpfm claim a CPU that it does know.
// PAPI and its counts of software events stay real.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <perfmon/pfmlib.h>

pfm_err_t pfm_get_pmu_info(pfm_pmu_t pmu, pfm_pmu_info_t *info) {
  // RTLD_NEXT would miss a library that was loaded with RTLD_LOCAL.
  void *library = dlopen("libpfm.so.4", RTLD_LAZY);
  __typeof__(&pfm_get_pmu_info) real = (__typeof__(real))dlsym(library, "pfm_get_pmu_info");
  const pfm_err_t result = real(pmu, info);
  if (result == PFM_SUCCESS && pmu == PFM_PMU_AMD64_FAM19H_ZEN3)
    info->is_present = info->is_dfl = 1;
  return result;
}
