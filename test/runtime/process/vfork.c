// The regions of a child of vfork end when it does, and not when its parent next leaves one.
// RUN: %cc -O2 %s -o %t
// RUN: %check 'row("launch/child").calls == 2' 'row("launch").self_seconds >= 0.2' 'not report.notes' -- %t
// RUN: env PRAGMETER_EVENTS=os::CONTEXT-SWITCHES %check 'row("launch").self_seconds >= 0.2' -- %t
// RUN: env PRAGMETER=off %t
// RUN: %cc -fsanitize=address %s -o %t && %t
#include <sys/wait.h>
#include <unistd.h>

#pragma meter region
__attribute__((noinline)) static void child(int execs) {
  if (execs)
    execlp("sh", "sh", "-c", "exit 7", (char *)0);
  _exit(7);
}

#pragma meter region
static int launch(int execs) {
  int status = 0;
  const int pid = vfork();
  if (pid == 0)
    child(execs);
  usleep(100000);
  return wait(&status) == pid && WEXITSTATUS(status) == 7;
}

int main(void) { return !launch(0) || !launch(1); }
