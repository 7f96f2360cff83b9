// The output has papi-wrap's layout, and comes only when the program asks for it.
// RUN: gcc -Wall -Werror -Wl,--as-needed %papi_wrap %s -o %t
// RUN: %t > %t.out 2> %t.err
// RUN: FileCheck %s --strict-whitespace --match-full-lines < %t.err
// RUN: FileCheck %s --check-prefix=OUT < %t.out
// RUN: %t quiet 2>&1 > /dev/null | count 0
// RUN: env PRAGMETER=off %t 2> %t.err | FileCheck %s --check-prefix=OUT
// RUN: count 0 < %t.err
#include <papi_wrap.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int unused = pw_new_collector("twin"), unnamed = pw_new_collector(NULL), twin;
  double seconds;
  pw_new_collector_fortran("twin, cut short", 4, &twin);
  for (int i = 0; i < 2; ++i) {
    pw_start_collector(twin);
    usleep(10000);
    pw_stop_collector(twin);
  }
  pw_get_time_fortran(twin, &seconds);
  printf("handles %d %d %d, both sleeps timed: %d\n", unused, unnamed, twin, seconds >= 0.02);
  if (argc == 1) {
    pw_print();
    pw_print_table();
  }
}

// OUT: handles 0 1 2, both sleeps timed: 1

//       CHECK:--------------------------------------------------------------------------------
//  CHECK-NEXT:   Collector twin :: wall time 0 seconds
//  CHECK-NEXT:PAPI-WRAP :: no hardware events to print
//  CHECK-NEXT:--------------------------------------------------------------------------------
//  CHECK-NEXT:   Collector collector_1 :: wall time 0 seconds
//  CHECK-NEXT:PAPI-WRAP :: no hardware events to print
//  CHECK-NEXT:--------------------------------------------------------------------------------
//  CHECK-NEXT:   Collector twin :: wall time {{[0-9]+\.[0-9]+}} seconds
//  CHECK-NEXT:PAPI-WRAP :: no hardware events to print
//  CHECK-NEXT:--------------------------------------------------------------------------------
//  CHECK-NEXT:--------------------------------------------------------------------------------
//  CHECK-NEXT:collector                         time time (%)
//  CHECK-NEXT:--------------------------------------------------------------------------------
//  CHECK-NEXT:twin                           {{[ 0-9.]{7} }}  100.00
//  CHECK-NEXT:twin                            0.0000     0.00
//  CHECK-NEXT:collector_1                     0.0000     0.00
//  CHECK-NEXT:TOTAL                          {{[ 0-9.]+}}
//  CHECK-NEXT:--------------------------------------------------------------------------------
//   CHECK-NOT:{{.+}}
