// Preloaded, this refuses every hardware event, as a kernel does that has no PMU.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <sys/syscall.h>

enum { Arguments = 6 };

long syscall(long number, ...) {
  long argument[Arguments];
  va_list list;
  va_start(list, number);
  for (int index = 0; index < Arguments; index++)
    argument[index] = va_arg(list, long);
  va_end(list);

  if (number == SYS_perf_event_open &&
      ((const struct perf_event_attr *)argument[0])->type != PERF_TYPE_SOFTWARE) {
    errno = ENOENT;
    return -1;
  }
  long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
  return real(number, argument[0], argument[1], argument[2], argument[3], argument[4], argument[5]);
}
