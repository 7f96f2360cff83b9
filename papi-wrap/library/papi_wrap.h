/* The interface of papi-wrap, measured by Pragmeter's runtime. Link with -lpapi_wrap. */
#ifndef PRAGMETER_PAPI_WRAP_H
#define PRAGMETER_PAPI_WRAP_H

#ifdef __cplusplus
extern "C" {
#endif

/* Each call makes a new collector. Handles count from 0. A null name gives "collector_HANDLE". */
int pw_new_collector(const char *name);

/* In serial code, a collector also counts the OpenMP teams that run before its stop. */
void pw_start_collector(int handle);
void pw_stop_collector(int handle);

/* To stderr, or with several MPI ranks to pw_output_RANK_SIZE.txt. */
void pw_print(void);
void pw_print_table(void);

void pw_new_collector_fortran(const char *name, int name_length, int *handle);
/* The collector's wall time in seconds, up to its latest stop. */
void pw_get_time_fortran(int handle, double *time);

#ifdef __cplusplus
}
#endif
#endif
