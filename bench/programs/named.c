/* usage: named SHAPE. Prints the nanoseconds of one empty named region, and of two clock reads. */
#include "timing.h"

#include <pragmeter/pragmeter.h>
#include <string.h>

static char names[5000][48];

static void visit(const char *name) {
  pragmeter_begin(name);
  pragmeter_end();
}

static void literal(long regions) {
  for (long i = 0; i < regions; i++)
    visit("smooth");
}

static void longNames(long regions) {
  for (long i = 0; i < regions; i++)
    visit(names[i % 8]);
}

static void buffer(long regions) {
  char name[] = "level 0";
  for (long i = 0; i < regions; i++) {
    name[6] = (char)('0' + i % 8);
    visit(name);
  }
}

static void longBuffer(long regions) {
  for (long i = 0; i < regions; i++) {
    names[0][39] = (char)('0' + i % 8);
    visit(names[0]);
  }
}

static void many(long regions) {
  for (long i = 0; i < regions; i++)
    visit(names[i % 5000]);
}

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  for (int i = 0; i < 5000; i++)
    snprintf(names[i], sizeof names[i], "Multigrid::Smoother::apply on level %04d", i);
  Batch *shape = !strcmp(argv[1], "long")          ? longNames
                 : !strcmp(argv[1], "buffer")      ? buffer
                 : !strcmp(argv[1], "long-buffer") ? longBuffer
                 : !strcmp(argv[1], "many")        ? many
                                                   : literal;
  double region = 0, floor = 0;
  for (int round = 0; round < 400; round++) {
    keepFastest(&region, shape, 8000);
    keepFastest(&floor, twoClockReads, 8000);
  }
  printf("%f %f\n", region, floor);
}
