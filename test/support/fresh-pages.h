/* Causes an exact number of page faults. Call it once beforehand, to fault its own code in. */
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

__attribute__((noinline, unused)) static void touchFreshPages(size_t pages) {
  size_t page = (size_t)getpagesize();
  char *memory =
      (char *)mmap(NULL, pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(memory, pages * page, MADV_NOHUGEPAGE);
  for (size_t at = 0; at < pages; at++)
    ((volatile char *)memory)[at * page] = 1;
  munmap(memory, pages * page);
}
