// Waits until the keeper samples this thread, which on a busy machine may take a while.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void awaitRing(void) {
  for (int tries = 0; tries < 3000; tries++, usleep(10000)) {
#pragma meter region("waiting")
    {
      char line[512];
      int found = 0;
      FILE *maps = fopen("/proc/self/maps", "r");
      while (fgets(line, sizeof line, maps))
        found |= strstr(line, "[perf_event]") != NULL;
      fclose(maps);
      if (found) {
        usleep(50000); // The keeper starts the ring once it has offered it.
        return;
      }
    }
  }
  exit(3);
}
