// If the keeper cannot start, is killed or is stopped, the program runs and still reports at exit.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir -p %t.d/lib/pragmeter && cd %t.d
// RUN: (ulimit -f 100; %t) 2>&1 | FileCheck %s
// RUN: cp %build/lib/libpragmeter.so.1 lib && cp %build/lib/pragmeter/report.so lib/pragmeter
// RUN: env LD_PRELOAD=%t.d/lib/libpragmeter.so.1 %t 2>&1 | FileCheck %s
// RUN: env PRAGMETER_RUN_ID=killed-$$ %t 9 2>&1 | FileCheck %s
// RUN: env PRAGMETER_RUN_ID=stopped-$$ %t 19 > keeper 2> report && kill -CONT $(cat keeper)
// RUN: FileCheck %s < report && ls | count 3
// CHECK: Pragmeter:
// CHECK: work{{[ *]+}}2
// CHECK-NOT: Pragmeter:
#include "Inputs/keeper.h"

#include <signal.h>

#pragma meter region
static void work(void) { usleep(1000); }

int main(int argc, char **argv) {
  work();
  if (argc > 1) {
    const int keeper = findKeeper();
    printf("%d\n", keeper);
    kill(keeper, atoi(argv[1]));
  }
  work();
}
