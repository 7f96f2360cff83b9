// A program reads its own totals by name, and the same source builds without Pragmeter.
// RUN: %cc -std=c99 -Wall -Wextra -pedantic -Werror %s -o %t
// RUN: env PRAGMETER_EVENTS=os %t | FileCheck %s
// RUN: env PRAGMETER=off %t | FileCheck %s --check-prefix=OFF
// RUN: gcc -std=c99 -Wall -Wextra -pedantic -Werror -I%build/include %s -o %t
// RUN: %t | FileCheck %s --check-prefix=OFF
// CHECK: calls=3 skipped=1 iterations=12 flops=42 bytes=-1
// OFF: off
#include <assert.h>
#include <pragmeter/annotate.h>
#include <pragmeter/pragmeter.h>
#include <stdio.h>

static void sweep(void) {
  PRAGMETER(region("sweep") skip(1) flops(10))
  for (int i = 0; i < 4; i++) {
    PRAGMETER(region("cell") flops(1));
  }
}

int main(void) {
  struct pragmeter_totals totals, open, older = {0};
  int64_t count = -1;
  sweep();
  sweep();
  PRAGMETER(begin("open"))
  sweep();
  sweep();
  if (pragmeter_region_totals("sweep", &totals, sizeof totals) == PRAGMETER_OFF)
    return puts("off") < 0;
  printf("calls=%d skipped=%d iterations=%d flops=%g bytes=%g\n", (int)totals.calls,
         (int)totals.skipped, (int)totals.iterations, totals.flops, totals.bytes);
  assert(0 < totals.min_seconds && totals.max_seconds < totals.seconds);

  assert(pragmeter_region_totals("open", &open, sizeof open) == PRAGMETER_OK);
  assert(open.calls == 1 && open.seconds > 0 && open.min_seconds == -1 && open.iterations == -1);
  assert(pragmeter_region_totals("sweep", &older, sizeof older.calls) == PRAGMETER_OK);
  assert(older.calls == 3 && older.skipped == 0);

  assert(pragmeter_region_counter("open", "perf::TASK-CLOCK", &count) == PRAGMETER_OK && count > 0);
  assert(pragmeter_region_counter("open", "other", &count) == PRAGMETER_NOT_MEASURED);
  assert(pragmeter_region_totals("other", &totals, sizeof totals) == PRAGMETER_NOT_FOUND);
  assert(pragmeter_region_totals(NULL, &totals, sizeof totals) == PRAGMETER_NOT_FOUND);
  assert(pragmeter_flush() == PRAGMETER_NO_OUTPUT);
  PRAGMETER(end)
}
