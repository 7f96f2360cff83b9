// However a program ends, with no setting at all, every call up to then is in a profile in the
// working directory, with the regions that were open, and the report comes on stderr.
// RUN: %cc %s -o %t
// DEFINE: %{clean} = rm -rf %t.d && mkdir %t.d && cd %t.d
// DEFINE: %{check} = 2>&1 | cat > ../%basename_t.out; FileCheck %s --check-prefix=TEXT < ../%basename_t.out && \
// DEFINE:   %rows --report %t.d/pragmeter-* | FileCheck %s
// RUN: %{clean} && (%t term; true) %{check}
// RUN: %{clean} && (%t kill; true) %{check}
// RUN: %{clean} && (%t fault; true) %{check}
// RUN: %{clean} && (%t abort; true) %{check}
// RUN: %{clean} && %t _exit %{check}
// RUN: %{clean} && %t exec %{check}
// RUN: %{clean} && %t _exit 2> /dev/null && %rows --report 'pragmeter-*' | FileCheck %s
// RUN: %cc -static %s -o %t.static
// RUN: %{clean} && (%t.static kill; true) %{check}
// RUN: grep -c constructed ../%basename_t.out | grep -x 1
// CHECK: {{^}}main calls=1
// CHECK-NEXT: main/step calls=1234
// CHECK-NEXT: main/end calls=1
// CHECK: note: it stopped in main > end
// CHECK: complete=false
// TEXT: Pragmeter: {{.*}} (incomplete)
// TEXT: step{{[ *]+}}1,234
// TEXT: pragmeter: the run did not reach its exit; its profile is kept: pragmeter report {{.*}}/pragmeter-

// Both lives of a daemon are kept.
// RUN: %{clean} && %t daemon 2>&1 | cat > /dev/null
// RUN: %rows --report %t.d/pragmeter-* | FileCheck %s --check-prefix=DAEMON
// RUN: %{clean} && pragmeter run -- %t daemon 2>&1 | FileCheck %s --check-prefix=RUN-DAEMON
// DAEMON: main/step calls=1234
// DAEMON: {{^}}serve calls=1
// RUN-DAEMON: step{{[ *]+}}1,234
// RUN-DAEMON: serve{{[ *]+}}1

// A run that ends normally leaves no file.
// RUN: %{clean} && %t return 2>&1 | FileCheck %s --check-prefix=NORMAL
// RUN: ls -A %t.d | count 0
// NORMAL-NOT: incomplete
// NORMAL: step{{[ *]+}}1,234
// NORMAL-NOT: pragmeter:
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// A static program is its own keeper, which must run none of its code.
__attribute__((constructor(101))) static void start(void) { fputs("constructed\n", stderr); }

#pragma meter region
int main(int argc, char **argv) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  for (int i = 0; i < 1234; i++)
#pragma meter region("step")
    __asm__ volatile("");
#pragma meter region("end")
  {
    if (!strcmp(argv[1], "term"))
      raise(SIGTERM);
    if (!strcmp(argv[1], "kill"))
      raise(SIGKILL);
    if (!strcmp(argv[1], "fault"))
      *(volatile int *)argv[argc] = 1;
    if (!strcmp(argv[1], "abort"))
      abort();
    if (!strcmp(argv[1], "_exit"))
      _exit(0);
    if (!strcmp(argv[1], "exec"))
      execlp("true", "true", (char *)0);
    if (!strcmp(argv[1], "daemon") && daemon(1, 1) == 0)
#pragma meter region("serve")
      usleep(100000);
  }
}
