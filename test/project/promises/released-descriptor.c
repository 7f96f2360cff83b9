// Nothing is read beyond a descriptor of the first release's size, here the last bytes of a page.
// Its sites have no digest, and are copies of today's.
// RUN: %clang %s -o %t && rm -rf %t.d && env PRAGMETER_OUTPUT=%t.d %t
// RUN: %check 'len(report.regions) == 1' 'row("old").calls == 3' -- --report %t.d
// RUN: not grep digest %t.d/*
#include <pragmeter/abi.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { releasedSize = 72 };

static struct pragmeter_site *atEndOfPage(struct pragmeter_site site) {
  const long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + page, page, PROT_NONE);
  site.size = releasedSize;
  return memcpy(pages + page - releasedSize, &site, releasedSize);
}

int main(void) {
  static struct pragmeter_site today = {.size = sizeof today, .version = 1, .id = 7, .name = "old",
                                        .file = "old.c", .function = "main", .digest = 9};
  pragmeter_stop(pragmeter_start(atEndOfPage(today), 0));
  pragmeter_stop(pragmeter_start(atEndOfPage(today), 0));
  pragmeter_stop(pragmeter_start(&today, 0));
}
