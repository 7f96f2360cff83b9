// A forked child reports only its own launches, and a killed process keeps those it had saved.
// RUN: %clang -O1 %offload %s -o %t
// RUN: %check 'row("parent").device.launches == 3' 'row("child").device.launches == 2' \
// RUN:   'row("child").device.account is not None' -- %t fork
// RUN: rm -rf %t.out && not --crash env PRAGMETER_OUTPUT=%t.out %t
// RUN: %check 'row("parent").device.launches == 3' 'not report.complete' -- --report %t.out
#include <pragmeter/pragmeter.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void launch(int times) {
  for (int x = 0; x < times;)
#pragma omp target map(tofrom : x)
    ++x;
}

int main(int argc, char **argv) {
#pragma meter region("parent")
  launch(3);
  if (argc == 1) {
    pragmeter_flush();
    raise(SIGKILL);
  }
  if (fork() == 0) {
#pragma meter region("child")
    launch(2);
    exit(0);
  }
  int status;
  return wait(&status) < 0 || status != 0;
}
