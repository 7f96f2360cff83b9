// An excitable medium that works out its periodic neighbours anew for every cell, one at a time.
// limit: instructions
// data: L2
// flags: -O2
// twin flags: -O3
// advice: vectori[sz]|simd|-O3|hoist|out of the loop
#include "../driver.h"

static long rows, columns;
static unsigned char *now, *next;

void prepare(long bytes) {
  for (columns = 8; 4 * columns * columns <= bytes;)
    columns *= 2;
  rows = bytes / 2 / columns;
  now = allocate(rows * columns), next = allocate(rows * columns);
  for (long i = 0; i < rows * columns; i++)
    now[i] = (unsigned char)(4 * uniform());
}

static inline unsigned char fate(const unsigned char *above, const unsigned char *row,
                                 const unsigned char *below, long west, long i, long east) {
  const unsigned char excited =
      (above[i] == 1) + (below[i] == 1) + (row[west] == 1) + (row[east] == 1);
  const unsigned char state = row[i] + ((row[i] != 0) | (excited > 1));
  return state & 3;
}

double advance(void) {
  const long n = columns;
#pragma meter region("generation")
  for (long j = 0; j < rows; j++) {
    const unsigned char *above = now + (j + rows - 1) % rows * n, *row = now + j * n;
    const unsigned char *below = now + (j + 1) % rows * n;
    unsigned char *out = next + j * n;
#ifdef TWIN
    out[0] = fate(above, row, below, n - 1, 0, 1);
    for (long i = 1; i < n - 1; i++)
      out[i] = fate(above, row, below, i - 1, i, i + 1);
    out[n - 1] = fate(above, row, below, n - 2, n - 1, 0);
#else
    for (long i = 0; i < n; i++)
      out[i] = fate(above, row, below, (i - 1) & (n - 1), i, (i + 1) & (n - 1));
#endif
  }
  double total = 0;
  for (long i = 0; i < n; i++)
    total += next[i];
  return total;
}
