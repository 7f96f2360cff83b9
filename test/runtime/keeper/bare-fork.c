// A child that is made without the C library's handlers does not count into its parent's figures,
// not even by leaving the regions that were open.
// RUN: %cc %s -o %t
// RUN: %check 'row("main/spawn").calls == row("main/work").calls == 3' \
// RUN:   'row("main/spawn").seconds < row("main").seconds <= report.seconds' \
// RUN:   'len(report.regions) == 3 and not report.notes' -- %t
#define _GNU_SOURCE
#include <sys/wait.h>
#include <unistd.h>

#pragma meter region
static int spawn(void) { return _Fork(); }
#pragma meter region
static void work(void) { usleep(1000); }
#pragma meter region
static void onlyInChild(void) { work(); }

#pragma meter region
int main(void) {
  for (int i = 0; i < 3; i++) {
    const int child = spawn();
    work();
    if (child == 0) {
      onlyInChild();
      return 0;
    }
    int status = -1;
    if (wait(&status) != child || status)
      return 1;
  }
}
