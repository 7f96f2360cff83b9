// Names that are missing, too long or too many still take their time from the region around them.
// RUN: %cc -O2 %s -o %t
// RUN: %check 'row("(no name)").calls == 2' 'row("x" + "\u00e9" * 511 + "...").calls == 2' \
// RUN:   'row("y" * 1024).calls == 1' 'row("step 9997").calls == 2' \
// RUN:   'row("(other names)").calls == 2 * 2002' 'len(report.regions) == 10002' -- %t
// RUN: %rows %t | grep '^note' | FileCheck %s
// CHECK:      2 regions had a null or empty name
// CHECK-NEXT: 1 name was cut to the limit of 1024 bytes
// CHECK-NEXT: 4004 calls went into '(other names)', because a process reached the limit of 10000
#include <pragmeter/pragmeter.h>
#include <stdio.h>
#include <string.h>

static void visit(const char *name) {
  pragmeter_begin(name);
  pragmeter_end();
}

int main(void) {
  static char name[1 << 20] = "x";
  visit(NULL);
  visit("");
  for (size_t at = 1; at + 3 < sizeof name; at += 2)
    memcpy(name + at, "\xc3\xa9", 2);
  visit(name);
  visit(name);
  memset(name, 'y', 1024);
  name[1024] = 0;
  visit(name);
  for (int i = 0; i < 2 * 12000; i++) {
    sprintf(name, "step %d", i % 12000);
    visit(name);
  }
  return 0;
}
