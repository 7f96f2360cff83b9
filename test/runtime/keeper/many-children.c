// Under `ulimit -f` the keeper has room for only so many children, and says how many it has missed.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: (ulimit -f 100000000; %t) 2>&1 | FileCheck %s --implicit-check-not=pragmeter:
// RUN: (ulimit -f 262144; %t) 2>&1 | FileCheck %s --check-prefix=FEW
// CHECK: job{{[ *]+}}20
// FEW: job{{[ *]+}}8
// FEW: pragmeter: 12 forked children left no figures
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
  for (int i = 0; i < 20; i++) {
    if (fork() == 0) {
#pragma meter region("job")
      usleep(100);
      _exit(0);
    }
    wait(NULL);
  }
}
