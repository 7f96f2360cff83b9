/* The resident memory of the process, less its files. */
#ifndef RESIDENT_H
#define RESIDENT_H

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static inline double kilobytesIn(const char *text, const char *field) {
  const char *line = strstr(text, field);
  if (!line)
    exit(1);
  return strtod(line + strlen(field), NULL);
}

/* With the figures, which the keeper maps only to save them. */
static inline double anonymousBytes(void) {
  static char text[4096];
  int file = open("/proc/self/smaps_rollup", O_RDONLY);
  text[read(file, text, sizeof text - 1) > 0 ? sizeof text - 1 : 0] = '\0';
  close(file);
  return 1024 * (kilobytesIn(text, "Anonymous:") + kilobytesIn(text, "Pss_Shmem:"));
}

#endif
