// Every kind of loop reports its calls and the entries into its body, however it is left.
// RUN: %cc -O0 %s -o %t && %rows --show=kind,calls,iterations %t | FileCheck %s
// RUN: %cc -O2 %s -o %t && %rows --show=kind,calls,iterations %t | FileCheck %s

static int find(int wanted) {
#pragma meter region("return")
  for (int i = 0;; i++)
    if (i == wanted)
      return i;
}

int main(void) {
  int n = 0;
#pragma meter region("for")
  for (int i = 0; i < 3; i++)
#pragma meter region("inner")
    for (int j = 0; j < 4; j++)
      n++;
  // CHECK: for kind=loop calls=1 iterations=3
  // CHECK-NEXT: for/inner kind=loop calls=3 iterations=12

#pragma meter region("while")
  while (n > 7)
    n--;
  // CHECK-NEXT: while kind=loop calls=1 iterations=5

#pragma meter region("do")
  do {
    if (n % 2)
      continue;
  } while (--n);
  // CHECK-NEXT: do kind=loop calls=1 iterations=7

#pragma meter region("never")
  while (n)
    ;
  // CHECK-NEXT: never kind=loop calls=1 iterations=0

#pragma meter region("break")
  for (;;)
    if (++n == 6)
      break;
  // CHECK-NEXT: break kind=loop calls=1 iterations=6

#pragma meter region("goto")
  for (;;)
    if (--n == 2)
      goto out;
out:
  // CHECK-NEXT: goto kind=loop calls=1 iterations=4

  n = find(1) + find(4);
  // CHECK-NEXT: return kind=loop calls=2 iterations=7

#pragma GCC unroll 2
#pragma meter region("below unroll")
  for (int i = 0; i < 9; i++)
    n++;
  // CHECK-NEXT: below unroll kind=loop calls=1 iterations=9

#pragma meter region("above unroll") flops(9)
#pragma GCC unroll 2
  for (int i = 0; i < 9; i++)
    n++;
  // CHECK-NEXT: above unroll kind=loop calls=1 iterations=9
  // CHECK-NOT: kind=
  return n != 23;
}
