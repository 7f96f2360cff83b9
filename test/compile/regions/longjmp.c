// Regions that longjmp abandons are closed, and later ones are not taken to be inside them.
// RUN: %cc -O0 %s -o %t && %rows %t | FileCheck %s
// RUN: %cc -O2 %s -o %t && %rows %t | FileCheck %s
#include <setjmp.h>

static jmp_buf back;

#pragma meter region
static void escape(void) { longjmp(back, 1); }

#pragma meter region
int main(void) {
#pragma meter region("rounds")
  for (volatile int i = 0; i < 200000; i++) {
    if (!setjmp(back)) {
#pragma meter region("abandoned")
      escape();
    }
#pragma meter region("after")
    ;
  }
}
// CHECK: main/rounds calls=1 iterations=200000
// CHECK-NEXT: main/rounds/abandoned calls=200000
// CHECK-NEXT: main/rounds/abandoned/escape calls=200000
// CHECK-NEXT: main/rounds/after calls=200000
// CHECK-NEXT: note: {{.*}}longjmp
