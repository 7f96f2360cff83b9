// Linked into a program, it makes that fail if it has had a child process.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void fail(int signal) { _exit(1); }

__attribute__((constructor)) static void watch(void) { signal(SIGCHLD, fail); }

__attribute__((destructor)) static void look(void) {
  if (waitpid(-1, 0, WNOHANG | __WALL) != -1)
    _exit(1);
}
