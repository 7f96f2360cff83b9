// flops and bytes are evaluated on entry and only when measuring; skip drops the first entries.
// RUN: %cc -O0 %s -o %t && %rows --show=calls,skipped,work.flops,work.bytes %t | FileCheck %s
// RUN: %cc -O2 %s -o %t && %rows --show=calls,skipped,work.flops,work.bytes %t | FileCheck %s
// RUN: env PRAGMETER=off %t 2>&1 | FileCheck %s --check-prefix=OFF --implicit-check-not=kernel
#include <stdio.h>

#define WIDTH 8
#define NAME "ker" "nel"
#define bytes this macro must not replace the clause
enum { WARM_UP = 1 };

static int evaluations;
static int counted(int value) { return evaluations++, value; }

#pragma meter region(NAME) flops(2.0 * n) bytes(WIDTH * counted(n))
static void kernel(int n) { n = 0; }

#pragma meter region flops(n)
static int old_style(n)
int n;
{ return n; }

int main(void) {
  kernel(10);
  kernel(20);
  printf("%d evaluations\n", evaluations);
  // CHECK: 2 evaluations
  // OFF: 0 evaluations
  // CHECK-NEXT: kernel calls=2 skipped=0 work.flops=60 work.bytes=240

  old_style(7);
  // CHECK-NEXT: old_style calls=1 skipped=0 work.flops=7 work.bytes=null

  for (int i = 1; i <= 5; i++) {
#pragma meter region("warm") skip(WARM_UP + 1) flops(i)
    {
#pragma meter region("inside")
      evaluations++;
    }
  }
  // CHECK-NEXT: warm calls=3 skipped=2 work.flops=12 work.bytes=null
  // CHECK-NEXT: warm/inside calls=3 skipped=2 work.flops=null

#pragma meter region("afterwards")
  {
    int steps = 0;
    while (steps < 4)
      steps++;
#pragma meter add flops(13.0 * steps)
    if (steps == 0)
#pragma meter add bytes(1000)
      steps++;
#pragma meter add flops(1), bytes(steps)
  }
  // CHECK-NEXT: afterwards calls=1 skipped=0 work.flops=53 work.bytes=4
}
