#include "spin.h"

#include <sys/prctl.h>
#include <unistd.h>

int main(int count, char **arguments) {
#pragma meter region("spin")
  spin(100000);
  if (count > 1 && *arguments[1] == 'd')
    prctl(PR_TASK_PERF_EVENTS_DISABLE);
  if (count > 1 && *arguments[1] == 'c') {
    // Pipes take the numbers of the counters' descriptors, and nothing may read from them.
    int ends[4][2];
    char byte;
    for (int descriptor = 3; descriptor < 64; descriptor++)
      close(descriptor);
    for (int i = 0; i < 4; i++)
      if (pipe(ends[i]) || write(ends[i][1], "x", 1) != 1)
        return 1;
#pragma meter region("closed")
    spin(100000);
    for (int i = 0; i < 4; i++)
      if (close(ends[i][1]) || read(ends[i][0], &byte, 1) != 1)
        return 1;
  }
#pragma meter region("later")
  spin(100000);
}
