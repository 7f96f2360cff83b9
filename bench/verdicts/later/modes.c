// Fields made from the same modes, one field at a time, so that each reads all modes from L2 again.
// limit: cache
// data: L2
// flags: -O3 -march=native -ffp-contract=fast
// advice: block|til(e|ing)|chunk|interchang|swap
#include "../driver.h"

enum { Points = 256, Fields = 8, Group = 8 };

static long modes;
static double *basis, *amplitude, *field;

void prepare(long bytes) {
  modes = bytes / 8 / Points / Group * Group;
  basis = newField(modes * Points), amplitude = newField(modes * Fields);
  field = newField((long)Fields * Points);
}

static void addModes(const double *restrict mode, const double *restrict a, double *restrict sum) {
  for (long i = 0; i < Points; i++) {
    double even = sum[i], odd = 0;
    for (long m = 0; m < Group; m += 2) {
      even += a[m] * mode[m * Points + i];
      odd += a[m + 1] * mode[(m + 1) * Points + i];
    }
    sum[i] = even + odd;
  }
}

double advance(void) {
#pragma meter region("synthesize")
#ifdef TWIN
  for (long m = 0; m < modes; m += Group)
    for (long f = 0; f < Fields; f++)
#else
  for (long f = 0; f < Fields; f++)
    for (long m = 0; m < modes; m += Group)
#endif
      addModes(basis + m * Points, amplitude + f * modes + m, field + f * Points);
  return field[0];
}
