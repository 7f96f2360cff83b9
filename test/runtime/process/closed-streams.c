// The report never lands in a file of the program's that took the number of a closed stream.
// RUN: %cc %s -o %t
// RUN: %t %t.data close && FileCheck %s < %t.data
// RUN: %t %t.data 2>&- && FileCheck %s < %t.data
// RUN: env PRAGMETER_REPORT=stdout %t %t.data >&- && FileCheck %s < %t.data
// CHECK-NOT: Pragmeter
// CHECK: precious
// CHECK-NOT: Pragmeter
#include <stdio.h>

#pragma meter region
int main(int argc, char **argv) {
  if (argc > 2)
    fclose(stderr);
  FILE *data = fopen(argv[1], "w");
  return fputs("precious\n", data) < 0 || fflush(data);
}
