/* Prints the median nanoseconds of an empty parallel region of two threads, inside a region.
 * Built with TEAM_ONLY, this is just the parallel regions, for another compiler to build. */
#include "timing.h"

void emptyTeams(long repeats);

#ifndef TEAM_ELSEWHERE
void emptyTeams(long repeats) {
  for (long i = 0; i < repeats; i++) {
#pragma omp parallel num_threads(2)
    NOTHING;
  }
}
#endif

#ifndef TEAM_ONLY
#include <pragmeter/annotate.h>
#include <stdlib.h>

enum { Batches = 201 };

static int compare(const void *left, const void *right) {
  return (*(const double *)left > *(const double *)right) -
         (*(const double *)left < *(const double *)right);
}

int main(void) {
  static double taken[Batches];
  PRAGMETER(region("teams"))
  for (int batch = 0; batch < Batches; batch++)
    keepFastest(&taken[batch], emptyTeams, 100);
  qsort(taken, Batches, sizeof(double), compare);
  printf("%f\n", taken[Batches / 2]);
}
#endif
