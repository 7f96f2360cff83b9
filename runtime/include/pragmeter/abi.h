/* The boundary between instrumented code and the runtime. Compilers call these; programs do not.
 *
 * A region becomes:
 *
 *   static struct pragmeter_site site = {...};
 *   pragmeter_token token = site.off ? 0 : pragmeter_start(&site, frame);
 *   ...
 *   if (token) pragmeter_stop(token);      on every way out
 *
 * Released entry points and fields never change; new ones are added at the end. This header is
 * C89, and includes nothing, because it is compiled into any program.
 */
#ifndef PRAGMETER_ABI_H
#define PRAGMETER_ABI_H

#define PRAGMETER_ABI_VERSION 1
#define PRAGMETER_API __attribute__((__visibility__("default"), __nothrow__))

#ifdef __cplusplus
extern "C" {
#endif

__extension__ typedef __UINT64_TYPE__ pragmeter_u64;
typedef __UINT32_TYPE__ pragmeter_u32;

enum pragmeter_site_kind {
  PRAGMETER_SITE_FUNCTION = 0,
  PRAGMETER_SITE_LOOP = 1,
  PRAGMETER_SITE_BLOCK = 2,
  /* An `add` directive, which opens no region. */
  PRAGMETER_SITE_ADD = 3,
  /* A kernel or graph launch in CUDA host code. */
  PRAGMETER_SITE_LAUNCH = 4,
  /* An OpenMP target, target data, enter data, exit data or update construct. */
  PRAGMETER_SITE_OFFLOAD = 5
};

enum pragmeter_site_flag {
  PRAGMETER_SITE_HAS_FLOPS = 1,
  PRAGMETER_SITE_HAS_BYTES = 2,
  /* Iterations arrive with pragmeter_stop_loop. */
  PRAGMETER_SITE_COUNTS_ITERATIONS = 4,
  /* Iterations arrive from each thread of a team, with pragmeter_team_iterations. */
  PRAGMETER_SITE_TEAM_ITERATIONS = 8,
  /* The function calls setjmp, so `depth` is set. */
  PRAGMETER_SITE_AFTER_SETJMP = 16,
  /* The `sync` clause: the runtime waits for the GPU before it closes the region. */
  PRAGMETER_SITE_SYNC = 32,
  /* Of a function local to its source file, whose name and id another file may have too. */
  PRAGMETER_SITE_FILE_LOCAL = 64,
  /* In a template. `function` is the __PRETTY_FUNCTION__ of a function template whose argument is
   * a type local to the instance; the runtime takes the name and id of the instance from it. */
  PRAGMETER_SITE_INSTANCE = 128,
  /* Chosen by --auto. If it is hot and short, only some of its calls are timed. */
  PRAGMETER_SITE_AUTOMATIC = 256,
  /* A call of MPI. All are timed, and their time counts as waiting. */
  PRAGMETER_SITE_MPI = 512,
  /* Filters match its names in any letter case. */
  PRAGMETER_SITE_FORTRAN = 1024,
  /* flops() and bytes() only add and multiply whole numbers. So they leave errno alone, and a
   * result below 2^53 has raised no floating-point flag. */
  PRAGMETER_SITE_WHOLE_WORK = 2048,
  /* An automatic function that calls itself. */
  PRAGMETER_SITE_CALLS_ITSELF = 4096
};

/* One per directive and compiled copy. It lives in the program, which may unload it. */
struct pragmeter_site {
  pragmeter_u32 size;    /* sizeof(struct pragmeter_site) when the program was built */
  pragmeter_u32 version; /* PRAGMETER_ABI_VERSION, likewise */

  /* Both start as 0 and belong to the runtime. Inserted code calls nothing once `off` is set. */
  pragmeter_u32 off;
  pragmeter_u32 index;

  pragmeter_u32 kind;  /* enum pragmeter_site_kind */
  pragmeter_u32 flags; /* enum pragmeter_site_flag */
  pragmeter_u32 line;  /* where the measured code starts */
  pragmeter_u32 depth; /* how many regions of the same function enclose this one */
  pragmeter_u64 skip;
  pragmeter_u64 id; /* the same across builds and moved lines; copies with one id are one site */
  const char *name;
  const char *file;
  const char *function;

  /* The first release ended here. */
  pragmeter_u64 digest; /* 64-bit FNV-1a of all of `file` when it was compiled; 0 if unknown */
  /* The compiler with its version, a tab, and its optimisation and target flags. Null or empty if
   * unknown. */
  const char *build;
};

/* Null when the entry is not measured, and then no stop is owed. */
typedef void *pragmeter_token;

/* `frame` is where the calling function's return address is stored, which tells regions that
 * longjmp abandoned from enclosing ones. Null means unknown: nothing is then taken as abandoned. */
PRAGMETER_API pragmeter_token pragmeter_start(struct pragmeter_site *site, void *frame);
PRAGMETER_API void pragmeter_stop(pragmeter_token token);
PRAGMETER_API void pragmeter_stop_loop(pragmeter_token token, pragmeter_u64 iterations);

/* One thread's share of a parallel loop whose region another thread may have opened. */
PRAGMETER_API void pragmeter_team_iterations(struct pragmeter_site *site, pragmeter_u64 iterations);

/* Call before evaluating flops() and bytes(); 0 means "do not evaluate them". Any other result
 * holds errno and the floating-point state, which the call that takes it as `saved` puts back. */
PRAGMETER_API pragmeter_u64 pragmeter_work_begin(struct pragmeter_site *site);
PRAGMETER_API pragmeter_token pragmeter_start_with_work(struct pragmeter_site *site, void *frame,
                                                        pragmeter_u64 saved, double flops,
                                                        double bytes);
PRAGMETER_API void pragmeter_add_work(struct pragmeter_site *site, pragmeter_u64 saved,
                                      double flops, double bytes);

/* From a static constructor of each CUDA host file: a statically linked CUDA runtime cannot be seen
 * in any other way. */
PRAGMETER_API void pragmeter_uses_cuda(void);

/* pragmeter_start, for code that has first tried the instructions of inline.h. */
PRAGMETER_API pragmeter_token pragmeter_start_uncached(struct pragmeter_site *site, void *frame,
                                                       pragmeter_u64 slot);

#ifdef __cplusplus
}
#endif
#endif
