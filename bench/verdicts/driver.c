/* Repeats a kernel, and prints the seconds of its fastest turn and its first result. */
#include "driver.h"
#include "../programs/timing.h"

#include <stdlib.h>

double uniform(void) {
  static unsigned long long state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (double)(state >> 11) * 0x1p-53;
}

void *allocate(long bytes) {
  void *data = aligned_alloc(64, (bytes + 63) / 64 * 64);
  if (!data) {
    fprintf(stderr, "no room for %ld bytes\n", bytes);
    exit(1);
  }
  return data;
}

double *newField(long count) {
  double *field = allocate(count * (long)sizeof *field);
  for (long i = 0; i < count; i++)
    field[i] = 1 + uniform();
  return field;
}

int main(int argc, char **argv) {
  const long bytes = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
  if (bytes < 8192) {
    fprintf(stderr, "usage: %s BYTES SECONDS, with at least 8192 bytes\n", argv[0]);
    return 2;
  }
  prepare(bytes);

  double last = nanoseconds(), fastest = 0, first = 0;
  const double end = last + 1e9 * strtod(argv[2], NULL);
  do {
    const double result = advance(), now = nanoseconds();
    if (fastest == 0)
      first = result;
    if (fastest == 0 || now - last < fastest)
      fastest = now - last;
    last = now;
  } while (last < end);
  printf("%g %g\n", fastest / 1e9, first);
}
