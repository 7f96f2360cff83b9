/* What a kernel gives the driver, and what it may use. Fortran kernels bind to the same names. */
#ifndef DRIVER_H
#define DRIVER_H

#ifdef __cplusplus
extern "C" {
#endif

/* Makes about so many bytes of data. */
void prepare(long bytes);
/* Does the work once. The first result must be the same in the twin, to three digits. */
double advance(void);

/* Random, from 0 to 1, and the same in every run. */
double uniform(void);
/* Aligned to a cache line. It ends the program if there is no room. */
void *allocate(long bytes);
/* Random values from 1 to 2. */
double *newField(long count);

#ifdef __cplusplus
}
#endif

#endif
