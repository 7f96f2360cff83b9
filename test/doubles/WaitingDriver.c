/* A libcuda.so.1 for the `sync` clause, which needs no toolkit. Each wait takes 21 ms, and says so.
 */
#include <stdio.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-identifier-naming): CUDA names it.
int cuCtxSynchronize(void) {
  usleep(21000);
  puts("waited");
  return fflush(stdout);
}
