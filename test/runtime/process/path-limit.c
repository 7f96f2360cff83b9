// Beyond the limit on call paths, entries fold into the enclosing region.
// RUN: %cc %s -o %t && env PRAGMETER_REPORT=off %t | FileCheck %s
// CHECK: 200000 calls
#include <pragmeter/abi.h>
#include <pragmeter/pragmeter.h>
#include <stdio.h>

enum { Sites = 500 };
static struct pragmeter_site sites[2 * Sites];

int main(void) {
  for (int i = 0; i < 2 * Sites; i++)
    sites[i] = (struct pragmeter_site){
        .size = sizeof *sites, .version = PRAGMETER_ABI_VERSION, .id = i, .name = "many"};
  for (int outer = 0; outer < Sites; outer++) {
    pragmeter_token token = pragmeter_start(&sites[outer], 0);
    for (int inner = Sites; inner < 2 * Sites; inner++)
      pragmeter_stop(pragmeter_start(&sites[inner], 0));
    pragmeter_stop(token);
  }
  struct pragmeter_totals totals;
  pragmeter_region_totals("many", &totals, sizeof totals);
  printf("%d calls\n", (int)totals.calls);
}
