/* What the benchmark programs share. A case and its floor take turns in short batches within one
 * process, and the fastest batch of each is kept: other load only ever adds time. */
#ifndef TIMING_H
#define TIMING_H

#include <stdio.h>
#include <time.h>

typedef void Batch(long repeats);

static inline double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline void keepFastest(double *best, Batch *batch, long repeats) {
  double start = nanoseconds();
  batch(repeats);
  double each = (nanoseconds() - start) / (double)repeats;
  if (*best == 0 || each < *best)
    *best = each;
}

/* Prints the name, and the nanoseconds of a repeat of each. */
static inline void timeBoth(const char *name, Batch *measured, Batch *baseline, int turns,
                            long repeats) {
  double fastest = 0, fastestBaseline = 0;
  for (int turn = 0; turn < turns; turn++) {
    keepFastest(&fastest, measured, repeats);
    keepFastest(&fastestBaseline, baseline, repeats);
  }
  printf("%s %f %f\n", name, fastest, fastestBaseline);
}

static inline unsigned long long cycleCounter(void) {
#ifdef __x86_64__
  return __builtin_ia32_rdtsc();
#else
  unsigned long long ticks;
  __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
#endif
}

static inline void twoClockReads(long repeats) {
  for (long i = 0; i < repeats; i++) {
    unsigned long long start = cycleCounter();
    unsigned long long elapsed = cycleCounter() - start;
    __asm__ volatile("" ::"r"(elapsed));
  }
}

#define NOTHING __asm__ volatile("")

#endif
