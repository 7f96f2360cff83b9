/* The boundary between code built with --work and the runtime. Like abi.h, it only ever grows. */
#ifndef PRAGMETER_WORK_H
#define PRAGMETER_WORK_H

#include "abi.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Indices into pragmeter_work. Counted code has added all that it has done before any call that
 * may start or stop a region, and the runtime takes the counts from there. */
enum pragmeter_work_slot {
  PRAGMETER_WORK_FP32 = 0,
  PRAGMETER_WORK_FP64 = 1,
  PRAGMETER_WORK_FP_OTHER = 2,
  PRAGMETER_WORK_VECTOR_FLOPS = 3,
  PRAGMETER_WORK_VECTOR_WIDTH = 4, /* The bytes of its vector, summed over those FLOPs */
  PRAGMETER_WORK_LOADED = 5,
  PRAGMETER_WORK_STORED = 6,
  PRAGMETER_WORK_MATH_CALLS = 7,
  PRAGMETER_WORK_CHASED_LOADS = 8, /* Their address comes from their own earlier result */
  /* A caller adds 1 and sets CALLEE. A counted function that finds itself there takes both back. */
  PRAGMETER_WORK_UNCOUNTED_CALLS = 9,
  PRAGMETER_WORK_DIVISIONS = 10, /* With square roots; they are among the FLOPs too */
  PRAGMETER_WORK_TASKS = 11,     /* OpenMP tasks. Only the first release counts them */
  PRAGMETER_WORK_COUNTS = 12,

  /* A hash of the callee's name, its address, or PRAGMETER_WORK_STARTS_REGION. */
  PRAGMETER_WORK_CALLEE = 14,
  /* Signed. Code with a finding subtracts its weight, and calls pragmeter_work_sample below 0. */
  PRAGMETER_WORK_COUNTDOWN = 15,
  PRAGMETER_WORK_SLOTS = 16
};

enum { PRAGMETER_WORK_STARTS_REGION = 1 };
enum pragmeter_work_flag { PRAGMETER_WORK_BEFORE_LTO = 1 };
enum pragmeter_finding_kind {
  PRAGMETER_FINDING_NOT_VECTORISED = 0, /* Weighs the loop's FLOPs and bytes */
  PRAGMETER_FINDING_PROMOTION = 1,      /* Weighs FP64 operations and math calls */
  PRAGMETER_FINDING_STRIDE = 2,         /* Weighs the loop's FLOPs and bytes */
  PRAGMETER_FINDING_COPY = 3            /* Weighs the bytes that are loaded and stored for it */
};

/* What the compiler has to say about a piece of code. */
struct pragmeter_finding {
  pragmeter_u64 id;
  pragmeter_u32 kind;
  pragmeter_u32 line;
  const char *file;
  const char *text;
  const char *fix;
};

extern __thread pragmeter_u64 pragmeter_work[PRAGMETER_WORK_SLOTS]
    __attribute__((__visibility__("default"), __tls_model__("initial-exec")));

/* From a static constructor of each counted file. */
PRAGMETER_API void pragmeter_counts_work(pragmeter_u32 flags);
/* The same with no flags, as an entry of .init_array. */
PRAGMETER_API void pragmeter_init_work(void);
/* Before Flang's runtime assigns an array. Both are Fortran descriptors. */
PRAGMETER_API void pragmeter_work_assigns(const void *to, const void *from);
/* Flang's runtime is about to copy the array of this descriptor, unless that is null. */
PRAGMETER_API void pragmeter_work_copies(const struct pragmeter_finding *finding,
                                         const void *array);
/* gfortran's runtime copies the array of this descriptor to or from `packed`, unless it is there.
 */
PRAGMETER_API void pragmeter_work_packs(const struct pragmeter_finding *finding, const void *array,
                                        const void *packed);
/* Does nothing unless the countdown is below 0. */
PRAGMETER_API void pragmeter_work_sample(const struct pragmeter_finding *finding);

#ifdef __cplusplus
}
#endif
#endif
