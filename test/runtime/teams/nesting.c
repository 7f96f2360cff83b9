// Regions on workers nest under the region that opened the team, through changing team sizes,
// nested teams, warm-up and every kind of construct.
// RUN: %with_libomp && %rows --show=calls,skipped %t | FileCheck %s --implicit-check-not=stop
// RUN: %with_libgomp && %rows --show=calls,skipped %t | FileCheck %s --implicit-check-not=stop
// CHECK: {{^}}leaf calls=4 skipped=0
// CHECK-NEXT: {{^}}sizes calls=1
// CHECK-NEXT: {{^}}sizes/leaf calls=15 skipped=0
// CHECK-NEXT: {{^}}nested calls=1
// CHECK-NEXT: {{^}}nested/middle calls=6
// CHECK-NEXT: {{^}}nested/middle/leaf calls=18
// CHECK-NEXT: {{^}}warm calls=1 skipped=2
// CHECK-NEXT: {{^}}warm/leaf calls=3 skipped=6
// CHECK-NEXT: {{^}}constructs calls=1
// CHECK-NEXT: {{^}}constructs/leaf calls=84
// CHECK-NOT: calls=
#include "Inputs/library.h"

#pragma meter region
static void leaf(int thread) {}

#pragma meter region
static void middle(int thread) { inTeam(3, leaf); }

int main(void) {
  inTeam(1, leaf);
#pragma meter region("sizes")
  for (int i = 0; i < 5; i++)
    inTeam((int[]){2, 5, 1, 4, 3}[i], leaf);
#pragma meter region("nested")
  for (int i = 0; i < 3; i++)
    inTeam(2, middle);
  for (int i = 0; i < 3; i++) {
#pragma meter region("warm") skip(2)
    inTeam(3, leaf);
  }
#pragma meter region("constructs")
  int sum = inEveryConstruct(leaf);
  inTeam(3, leaf);
  return sum != 84;
}
