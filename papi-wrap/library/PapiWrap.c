// libpapi_wrap: papi-wrap's names, and what m_papi_wrap binds to.
#include "papi-wrap/library/Entry.h"
#include "papi-wrap/library/papi_wrap.h"

#include <string.h>

// Null in a program without OpenMP.
__attribute__((weak)) int omp_in_parallel(void);
__attribute__((weak)) int omp_get_ancestor_thread_num(int level);
__attribute__((weak)) int omp_get_max_threads(void);

__attribute__((constructor(101))) static void announce(void) { pragmeter_collectors_linked(); }

static void start(int64_t handle) {
  int inTeam = omp_in_parallel && omp_get_ancestor_thread_num && omp_in_parallel();
  pragmeter_collector_start(handle, inTeam ? omp_get_ancestor_thread_num(1) : -1);
}

int pw_new_collector(const char *name) {
  return pragmeter_collector_new(name, name ? strlen(name) : 0);
}
void pw_start_collector(int handle) { start(handle); }
void pw_stop_collector(int handle) { pragmeter_collector_stop(handle); }
void pw_print(void) { pragmeter_collectors_print(omp_get_max_threads ? omp_get_max_threads() : 1); }
void pw_print_table(void) { pragmeter_collectors_print_table(); }

void pw_new_collector_fortran(const char *name, int name_length, int *handle) {
  *handle = pragmeter_collector_new(name, name_length > 0 ? name_length : 0);
}
void pw_get_time_fortran(int handle, double *time) { *time = pragmeter_collector_seconds(handle); }

/// How every compiler's CFI_cdesc_t begins, by the Fortran standard.
struct FortranString {
  const char *characters;
  size_t length;
};

void pw_new_collector_i4(const struct FortranString *label, int32_t *handle) {
  *handle = pragmeter_collector_new(label->characters, label->length);
}
void pw_new_collector_i8(const struct FortranString *label, int64_t *handle) {
  *handle = pragmeter_collector_new(label->characters, label->length);
}
void pw_start_collector_i8(int64_t handle) { start(handle); }
void pw_stop_collector_i8(int64_t handle) { pragmeter_collector_stop(handle); }
void pw_get_time_i8(int64_t handle, double *time) { *time = pragmeter_collector_seconds(handle); }
