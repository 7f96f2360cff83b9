/* What a test can tell and ask the doubles of libcuda, libcudart and libcupti.
 *
 * They simulate GPUs in real time: work is queued on streams, takes a set time, and a
 * synchronisation waits for it. Copies and memsets move real bytes; kernel bodies do not run.
 * A call out of the documented order ends the program with "CUDA double: " and the rule.
 * The driver starts the library in CUDA_INJECTION64_PATH as it is initialised.
 * The record walker, the names and the profiler host API are those of the real libcupti.
 *
 * CUDA_DOUBLE holds options, separated by commas:
 *
 *   log             print each kernel that runs, and each synchronisation by a tool, to stdout
 *   devices=N       how many there are (default 1); each is like an H100
 *   driver=N        what cuDriverGetVersion gives (default: that of the headers)
 *   cupti=N         what cuptiGetVersion gives (default: the real one, in the major release that
 *                   the double's file is named after). Below 130100, a timestamp callback leaves
 *                   kernels untimed
 *   volta=N         the GPUs are of compute capability 7.0, which CUPTI 13 refuses (1) or accepts
 *                   and records nothing of (2)
 *   late            deliver records only when they are flushed
 *   shuffle=SEED    deliver records in a random order, also between buffers
 *   drop=N          drop every Nth kernel record
 *   untimed=N       give every Nth kernel record no times
 *   starts-driver   subscribing to CUPTI starts the driver, which NVIDIA does not rule out
 *   own-ids         give a driver call inside a runtime call a correlation id of its own
 *   outer-calls     make no record of a driver call inside a runtime call
 *   jit=NS          the first launch of each kernel compiles it, for so long
 *   gap=NS          a stream idles for so long before each piece of work, which events see
 *   queue=N         a call waits while N earlier pieces of work are unfinished (default: no limit)
 *   block-cost=PS   under a tool, each block makes its kernel so many picoseconds longer
 *   ncu-error=N     the stand-in for ncu reads N percent too much
 *   passes=N        how often the Range Profiler runs each kernel (default 1)
 *   trace-replays   kernels that it runs get activity records too
 *   FUNCTION=CODE   that CUPTI function fails with CODE; for example cuptiSubscribe=39
 */
#ifndef PRAGMETER_TEST_CUDA_CONTROL_H
#define PRAGMETER_TEST_CUDA_CONTROL_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* These hold for the calling thread's later launches. The defaults are 1000 ns and 32 registers.
 * A copy or a memset takes 1 ns for each 10 bytes, and at least 1000 ns. */
void doubleKernelTakes(uint64_t nanoseconds);
void doubleKernelUses(int registers, int staticSharedBytes);
/* What the Range Profiler finds for the metrics whose names start with `prefix`. The default is 1.
 */
void doubleMetricReads(const char *prefix, double value);

/* Launches a kernel that the program did not compile, through the driver, as cuBLAS would. */
void doubleLibraryKernel(const char *name);
/* Adds a while node that runs one kernel so many times. Only the first gets a record. */
struct CUgraph_st; /* NOLINT(readability-identifier-naming): cuda.h names it. */
void doubleAddWhileNode(struct CUgraph_st *graph, const char *kernelName, int iterations);
/* Moves unified memory on the current device, after one page fault, and waits for that. It takes
 * 70% longer while page faults are traced. */
void doubleMigrate(uint64_t bytes, int toDevice);
/* CUPTI meets a fatal error, says so, and records no more. */
void doubleFatalError(void);

/* While set, the tool's callbacks are replaced by one that does nothing. */
void doubleMuteTool(int muted);

struct DoubleDeliveries {
  uint64_t records;
  uint64_t nanoseconds; /* Of CPU time, in the tool's buffer callback. */
};
struct DoubleDeliveries doubleDelivered(void);

#ifdef __cplusplus
}
#endif
#endif
