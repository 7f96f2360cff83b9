/* The resident memory of the process, less its files. */
#ifndef RESIDENT_H
#define RESIDENT_H

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static inline double anonymousBytes(void) {
  static char text[4096];
  int file = open("/proc/self/smaps_rollup", O_RDONLY);
  const char *line = read(file, text, sizeof text - 1) > 0 ? strstr(text, "Anonymous:") : NULL;
  close(file);
  if (!line)
    exit(1);
  return 1024 * strtod(line + strlen("Anonymous:"), NULL);
}

#endif
