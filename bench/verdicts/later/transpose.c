// The transposition between the passes of a Fourier transform. Either order of its loops strides.
// limit: stride
// data: memory
// flags: -O3
// advice: block|til(e|ing)
#include "../driver.h"

enum { Columns = 2048, Tile = 8 };

static long rows;
static double *physical, *spectral;

void prepare(long bytes) {
  rows = bytes / 16 / Columns / Tile * Tile;
  physical = newField(rows * Columns), spectral = newField(rows * Columns);
}

double advance(void) {
  const double scale = 1.0 / Columns;
#pragma meter region("transpose")
#ifdef TWIN
  for (long left = 0; left < Columns; left += Tile)
    for (long top = 0; top < rows; top += Tile)
      for (long j = left; j < left + Tile; j++)
        for (long i = top; i < top + Tile; i++)
#else
  for (long j = 0; j < Columns; j++)
    for (long i = 0; i < rows; i++)
#endif
          spectral[j * rows + i] = scale * physical[i * Columns + j];
  return spectral[1];
}
