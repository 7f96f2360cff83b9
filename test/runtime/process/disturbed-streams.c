// A program that changes directory, and whose stderr is a broken pipe, still ends as it would have
// and leaves its profile where the user meant.
// RUN: rm -rf %t && mkdir -p %t/elsewhere && cd %t && %cc %s -o program
// RUN: env PRAGMETER_OUTPUT=profiles ./program
// RUN: %rows --report profiles | FileCheck %s
// CHECK: moved calls=1
#include <signal.h>
#include <unistd.h>

int main(void) {
  int ends[2];
  signal(SIGPIPE, SIG_DFL);
  if (chdir("elsewhere") || pipe(ends) || close(ends[0]) || dup2(ends[1], 2) < 0)
    return 1;
#pragma meter region("moved")
  return 0;
}
