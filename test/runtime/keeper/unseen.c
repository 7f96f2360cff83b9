// A serial program stays single-threaded, and has no descriptor, child or signal of ours, also when
// profiles are being saved, and when orphans come back to it.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: env PRAGMETER=off %t > %t.plain
// RUN: %t 2> %t.err | diff %t.plain - && FileCheck %s < %t.err
// RUN: env PRAGMETER_FLUSH=0.001 pragmeter run -- %t | diff %t.plain -
// RUN: env PRAGMETER=off %t adopt | diff %t.plain -
// RUN: (%t adopt kill || true) 2>&1 | FileCheck %s
// CHECK: work{{[ *]+}}1
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc > 1 && !strcmp(argv[1], "adopt")) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    argv[1] = "again";
    execv(argv[0], argv);
  }
#pragma meter region("work")
  usleep(50000);
  struct stat tasks;
  sigset_t mask;
  int open = 0;
  for (int descriptor = 3; descriptor < 1000; descriptor++)
    open += fcntl(descriptor, F_GETFD) >= 0;
  stat("/proc/self/task", &tasks);
  sigprocmask(SIG_BLOCK, NULL, &mask);
  printf("single %d, tasks %d, descriptors %d, blocks %d, children %d\n", __libc_single_threaded,
         (int)tasks.st_nlink, open, !sigisemptyset(&mask), waitpid(-1, NULL, WNOHANG) != -1);
  if (argc > 2 && wait(NULL) == -1)
    raise(SIGKILL);
}
