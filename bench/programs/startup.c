/* With no argument, an all but empty program. Given programs, it starts them in turns, and prints
 * the median microseconds of each from spawn to exit. */
#ifndef LAUNCHER
#include <pragmeter/annotate.h>

int main(void) { PRAGMETER(region("empty")) return 0; }

#else
#include "timing.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { Rounds = 501, MostPrograms = 4 };
extern char **environ;

static int compare(const void *left, const void *right) {
  return (*(const double *)left > *(const double *)right) -
         (*(const double *)left < *(const double *)right);
}

int main(int argc, char **argv) {
  static double taken[MostPrograms][Rounds];
  int programs = argc - 1 < MostPrograms ? argc - 1 : MostPrograms;
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, 2, "/dev/null", O_WRONLY, 0);
  for (int round = 0; round < Rounds; round++)
    for (int program = 0; program < programs; program++) {
      char *arguments[] = {argv[program + 1], NULL};
      double start = nanoseconds();
      pid_t child = 0;
      int status = 0;
      if (posix_spawn(&child, arguments[0], &quiet, NULL, arguments, environ) != 0 ||
          waitpid(child, &status, 0) != child || status != 0)
        return 1;
      taken[program][round] = (nanoseconds() - start) / 1000;
    }
  for (int program = 0; program < programs; program++) {
    qsort(taken[program], Rounds, sizeof(double), compare);
    printf("%f\n", taken[program][Rounds / 2]);
  }
}
#endif
