// _Pragma works in macros, and PRAGMETER() leaves a build without Pragmeter free of warnings.
// RUN: %cc -O2 -Wall -Werror %s -o %t && %rows --show=calls,iterations,work.flops %t | FileCheck %s
// RUN: clang -Wall -Werror -DPLAIN -I%build/include %s -o %t.plain && %t.plain 2>&1 | count 0
#include <pragmeter/annotate.h>

#ifdef PLAIN
#define TIMED_FOR(i, n) for (int i = 0; i < (n); i++)
#else
#define TIMED_FOR(i, n) _Pragma("meter region(\"timed\")") for (int i = 0; i < (n); i++)
#endif
#define MEASURE(name, work, statement)                                                             \
  do {                                                                                             \
    PRAGMETER(region(name) flops(work)) statement;                                                 \
  } while (0)
#define TWICE(statements) statements statements
#define REPEAT(n) for (int repeat = 0; repeat < (n); repeat++)

PRAGMETER(region)
int main(void) {
  int sum = 0;
  // CHECK: main calls=1
  TIMED_FOR(i, 4) { sum += i; }
  // CHECK-NEXT: main/timed calls=1 iterations=4
  MEASURE("first", sum, sum++);
  MEASURE("second", sum, sum++);
  // CHECK-NEXT: main/first calls=1 iterations=null work.flops=6
  // CHECK-NEXT: main/second calls=1 iterations=null work.flops=7
  TWICE(PRAGMETER(begin("argument")) sum++; PRAGMETER(end))
  // CHECK-NEXT: main/argument calls=1
  // CHECK-NEXT: main/argument calls=1
  PRAGMETER(region("repeat") flops(2))
  REPEAT(3) sum++;
  // CHECK-NEXT: main/repeat calls=1 iterations=3 work.flops=2
  return sum != 13;
}
