// Lets a test find its own keeper, by the run's id.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int findKeeper(void) {
  for (int tries = 0; tries < 1000; tries++, usleep(10000)) {
    glob_t found;
    glob("/proc/[0-9]*/cmdline", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
      char words[400] = "";
      FILE *file = fopen(found.gl_pathv[i], "r");
      if (file && fread(words, 1, sizeof words - 3, file) && !strcmp(words, "pragmeter-keeper")) {
        const char *descriptor = strchr(words, 0) + 1;
        if (!strcmp(strchr(descriptor, 0) + 1, getenv("PRAGMETER_RUN_ID")))
          return atoi(found.gl_pathv[i] + strlen("/proc/"));
      }
      if (file)
        fclose(file);
    }
    globfree(&found);
  }
  exit(3);
}
