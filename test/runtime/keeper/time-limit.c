// A batch system warns every process of a job, and then kills them all, the keeper too. What was
// measured by then is kept. A program that ends normally after the warning leaves no file.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: env PRAGMETER_RUN_ID=survives-$$ %t 2>&1 | cat && ls -A | count 0
// RUN: env PRAGMETER_RUN_ID=dies-$$ not --crash %t killed
// RUN: %rows --report pragmeter-* | FileCheck %s
// CHECK: {{^}}work calls=1
// CHECK: complete=false
#include "Inputs/keeper.h"

#include <signal.h>

int main(int argc, char **argv) {
#pragma meter region("work")
  usleep(1000);
  const int keeper = findKeeper();
  kill(keeper, SIGTERM);
  glob_t saved;
  for (int tries = 0; glob("pragmeter-*/*.json", 0, NULL, &saved); tries++, usleep(10000))
    if (tries == 3000)
      return 1;
  return argc > 1 ? kill(keeper, SIGKILL) || raise(SIGKILL) : 0;
}
