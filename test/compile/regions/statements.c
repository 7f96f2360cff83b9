// Blocks, single statements and declarations are measured without changing what the code means.
// RUN: %cc -O0 -Wall -Wextra -Werror %s -o %t && %rows --show=kind,calls %t | FileCheck %s
// RUN: %cc -O2 -Wall -Wextra -Werror %s -o %t && %rows --show=kind,calls %t | FileCheck %s

#pragma meter region
static int twice(int x) { return 2 * x; }

int main(int argc, char **argv) {
  (void)argv;
#pragma meter region("declaration")
  const int a = twice(argc), b = twice(a);
  // CHECK: declaration kind=block calls=1
  // CHECK-NEXT: declaration/twice kind=function calls=2

  int sum = 0;
#pragma meter region("array") bytes(4 * b)
  int array[b];
  array[b - 1] = 1;
  // CHECK-NEXT: array kind=block calls=1

  for (int i = 0; i < 5; i++) {
    if (i < 2)
#pragma meter region("then") flops(i)
      sum += a;
    else
#pragma meter region("else")
      sum += b;
  }
  // CHECK-NEXT: then kind=block calls=2
  // CHECK-NEXT: else kind=block calls=3

#pragma meter region("outer")
#pragma meter region("inner")
  {
    sum++;
  }
  // CHECK-NEXT: outer kind=block calls=1
  // CHECK-NEXT: outer/inner kind=block calls=1

#pragma meter region("switch")
  switch (argc) {
  case 1:
#pragma meter region("case") flops(argc)
    sum++;
    break;
  default:
    sum = 0;
  }
  // CHECK-NEXT: switch kind=block calls=1
  // CHECK-NEXT: switch/case kind=block calls=1

  int *literal;
#pragma meter region("literal")
  literal = (int[]){argc, a, b};
  // CHECK-NEXT: literal kind=block calls=1

#pragma meter ignore
  sum += twice(0);
  // CHECK-NEXT: twice kind=function calls=1

#pragma meter region("return")
  return sum + array[b - 1] + literal[2] != 23;
  // CHECK-NEXT: return kind=block calls=1
}
