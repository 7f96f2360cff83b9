// Keeping a new name costs no region a page fault.
// REQUIRES: perf-events
// RUN: %cc -O2 %s -o %t && env PRAGMETER_EVENTS=perf::PAGE-FAULTS \
// RUN:   %check 'count(row("outer"), "perf::PAGE-FAULTS") == 0' 'len(report.regions) == 678' -- %t
#include <pragmeter/pragmeter.h>

int main(void) {
  pragmeter_begin("first");
  pragmeter_end();
  pragmeter_begin("outer");
  for (int i = 0; i < 26 * 26; i++) {
    const char name[] = {(char)('a' + i / 26), (char)('a' + i % 26), 0};
    pragmeter_begin(name);
    pragmeter_begin(name);
    pragmeter_end();
    pragmeter_end();
  }
  pragmeter_end();
  return 0;
}
