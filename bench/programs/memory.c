/* Prints by how many bytes the process grows for each new call path, and then by how many in all
 * when every path is entered many more times. */
#include "resident.h"

#include <pragmeter/annotate.h>
#include <stdio.h>

#define ONE(inner) PRAGMETER(region) inner();
#define FOUR(inner) ONE(inner) ONE(inner) ONE(inner) ONE(inner)
#define SIXTEEN(inner) FOUR(inner) FOUR(inner) FOUR(inner) FOUR(inner)

static void nothing(void) {}
static void level4(void) { SIXTEEN(nothing) }
static void level3(void) { SIXTEEN(level4) }
static void level2(void) { SIXTEEN(level3) }
static void level1(void) { SIXTEEN(level2) }

/* Just past a doubling of the table of paths, which is the worst case. */
enum { Paths = 16 + 16 * 16 + 16 * 16 * 16 + 16 * 16 * 16 * 16 };

int main(void) {
  anonymousBytes();
  double atStart = anonymousBytes();
  level1();
  double withPaths = anonymousBytes();
  for (int round = 0; round < 150; round++)
    level1();
  printf("%f %f\n", (withPaths - atStart) / Paths, anonymousBytes() - withPaths);
}
