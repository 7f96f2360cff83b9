// Children that leave by _exit, exec or a signal are reported together. They leave no file if the
// run ends normally, and if it does not, every process of it leaves one.
// RUN: %cc %s -o %t
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d && %t 2>&1 | FileCheck %s
// RUN: ls -A %t.d | count 0
// CHECK: Pragmeter: {{.*}}forked child
// CHECK: work{{[ *]+}}1
// CHECK: main{{[ *]+}}1
// CHECK: Pragmeter: {{.*}}3 forked children
// CHECK: work{{[ *]+}}3
// RUN: (ulimit -u 63 -f 1000000; %t) 2>&1 | FileCheck %s
// RUN: %t killed 2>&1 | cat > /dev/null || true
// RUN: ls %t.d/pragmeter-* | count 5
// RUN: %rows --report %t.d/pragmeter-* | FileCheck %s --check-prefix=ALL
// ALL-DAG: {{^}}main calls=1
// ALL-DAG: {{^}}work calls=4
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma meter region
static void work(void) { usleep(1000); }

#pragma meter region
int main(int argc, char **argv) {
  for (int way = 0; way < 4; way++) {
    if (fork() == 0) {
      work();
      if (way == 0)
        exit(0);
      if (way == 1)
        execlp("true", "true", (char *)0);
      if (way == 2)
        raise(SIGKILL);
      _exit(0);
    }
    wait(NULL);
  }
  return argc > 1 ? raise(SIGKILL) : 0;
}
