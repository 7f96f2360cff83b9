/* Calls for a program that names regions at run time, or wants its own figures.
 *
 * In a build without Pragmeter's flag they do nothing, return PRAGMETER_OFF and need no library.
 * Any thread may call them, but no signal handler. They leave errno alone.
 */
#ifndef PRAGMETER_PRAGMETER_H
#define PRAGMETER_PRAGMETER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum pragmeter_status {
  PRAGMETER_OK = 0,
  /* Nothing is being measured. */
  PRAGMETER_OFF = 1,
  /* No region of that name has been entered, or an argument is null. */
  PRAGMETER_NOT_FOUND = 2,
  /* The event was not asked for, or could not be counted. */
  PRAGMETER_NOT_MEASURED = 3,
  /* The process has no output directory. */
  PRAGMETER_NO_OUTPUT = 4,
  /* The file could not be written, or memory ran out. */
  PRAGMETER_FAILED = 5
};

/* Totals of this process, nested regions included. A figure that was not measured is -1. */
struct pragmeter_totals {
  int64_t calls;
  int64_t skipped;
  int64_t iterations;
  double seconds;        /* the largest total of any one thread */
  double self_seconds;   /* likewise, without nested regions */
  double thread_seconds; /* summed over threads */
  double min_seconds;    /* of one finished call */
  double max_seconds;
  double flops; /* from clauses, or from --work where it counted everything */
  double bytes;
};

#ifdef __PRAGMETER__
#define PRAGMETER_CALL_ __attribute__((__visibility__("default"), __nothrow__))

/* Opens a region on this thread. The name is read at once, so its buffer may be used again. */
PRAGMETER_CALL_ void pragmeter_begin(const char *name);

/* Closes the innermost region that pragmeter_begin opened on this thread. */
PRAGMETER_CALL_ void pragmeter_end(void);

/* Saves the profile now, open regions included. */
PRAGMETER_CALL_ int pragmeter_flush(void);

/* Sums every region called `name`, over all threads and call paths, up to now. Pass
 * sizeof *totals as `size`, so that a later release can add fields. */
PRAGMETER_CALL_ int pragmeter_region_totals(const char *name, struct pragmeter_totals *totals,
                                            size_t size);

/* Likewise for one event, named as in the report. Calls open on other threads add nothing yet. */
PRAGMETER_CALL_ int pragmeter_region_counter(const char *name, const char *event, int64_t *count);

#else
#ifdef __GNUC__
#define PRAGMETER_CALL_ static __inline__ __attribute__((__unused__))
#else
#define PRAGMETER_CALL_ static
#endif

PRAGMETER_CALL_ void pragmeter_begin(const char *name) { (void)name; }

PRAGMETER_CALL_ void pragmeter_end(void) {}

PRAGMETER_CALL_ int pragmeter_flush(void) { return PRAGMETER_OFF; }

PRAGMETER_CALL_ int pragmeter_region_totals(const char *name, struct pragmeter_totals *totals,
                                            size_t size) {
  (void)name, (void)totals, (void)size;
  return PRAGMETER_OFF;
}

PRAGMETER_CALL_ int pragmeter_region_counter(const char *name, const char *event, int64_t *count) {
  (void)name, (void)event, (void)count;
  return PRAGMETER_OFF;
}
#endif
#undef PRAGMETER_CALL_

#ifdef __cplusplus
}
#endif
#endif
