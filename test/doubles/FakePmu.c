// Preloaded under the real libpapi, this rewrites the process's perf_event_open calls to imitate
// other machines. What it counts is synthetic. FAKE_PMU chooses:
//
//   faults     three hardware counters, each of which counts page faults
//   frozen     hardware events that start, and stay 0
//   absent     no PMU
//   forbidden  a kernel that refuses every event
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

enum { Counters = 3, Arguments = 6 };

static int imitates(const char *machine) {
  const char *chosen = getenv("FAKE_PMU");
  return chosen && strcmp(chosen, machine) == 0;
}

/// Returns 0, or the errno with which the call is to fail.
static int rewrite(struct perf_event_attr *event, int leader) {
  static _Thread_local int inGroup;
  if (imitates("forbidden"))
    return EACCES;
  if (leader == -1)
    inGroup = 0;
  if (event->type == PERF_TYPE_SOFTWARE)
    return 0;
  if (imitates("absent"))
    return ENOENT;
  if (++inGroup > Counters)
    return EINVAL;
  event->type = PERF_TYPE_SOFTWARE;
  event->config = imitates("frozen") ? PERF_COUNT_SW_DUMMY : PERF_COUNT_SW_PAGE_FAULTS;
  event->config1 = event->config2 = 0;
  return 0;
}

long syscall(long number, ...) {
  long argument[Arguments];
  va_list list;
  va_start(list, number);
  for (int index = 0; index < Arguments; index++)
    argument[index] = va_arg(list, long);
  va_end(list);

  struct perf_event_attr event = {0};
  if (number == SYS_perf_event_open) {
    const struct perf_event_attr *asked = (const struct perf_event_attr *)argument[0];
    memcpy(&event, asked, PERF_ATTR_SIZE_VER1);
    event.size = PERF_ATTR_SIZE_VER1;
    argument[0] = (long)&event;
    if ((errno = rewrite(&event, (int)argument[3])))
      return -1;
  }
  long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
  return real(number, argument[0], argument[1], argument[2], argument[3], argument[4], argument[5]);
}
