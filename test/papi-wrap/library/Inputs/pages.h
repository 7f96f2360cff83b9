#include <sys/mman.h>
#include <unistd.h>

/* Causes exactly `count` page faults, once its own code is in memory. */
static void touch(int count) {
  long size = sysconf(_SC_PAGESIZE);
  volatile char *pages =
      mmap(0, count * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise((void *)pages, count * size, MADV_NOHUGEPAGE);
  for (int page = 0; page < count; ++page)
    pages[page * size] = 1;
  munmap((void *)pages, count * size);
}
