// A program that has written over its figures gets a message, and its keeper ends with it.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: %t 2>&1 | FileCheck %s
// CHECK: pragmeter: cannot report on process {{[0-9]+}}: the program has overwritten its figures
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(void) {
#pragma meter region("work")
  usleep(1000);
  FILE *maps = fopen("/proc/self/maps", "r");
  char line[500], *start, *end;
  while (fgets(line, sizeof line, maps))
    if (strstr(line, "memfd:pragmeter") && sscanf(line, "%p-%p", &start, &end) == 2 &&
        end - start > 100000)
      memset(start + 5000, 0x5a, 60000);
  _exit(0);
}
