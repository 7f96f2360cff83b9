// Collectors count known loops too, also where they nest or overlap.
// REQUIRES: pmu
// RUN: %plain_cc -O2 -c %s -o %t.o && %link %t.o -lpapi_wrap -o %t
// RUN: env -u PRAGMETER_EVENTS CSCSPERF_EVENTS='PAPI_TOT_INS|PAPI_TOT_CYC' %guest %t 2> %t.txt
// DEFINE: %{near} = awk '$1 == name { print; ok = ($4 - n) ^ 2 <= (50 * calls) ^ 2 } END { exit !ok }'
// RUN: %{near} name=first n=3000 calls=1 %t.txt
// RUN: %{near} name=overlapping n=6000 calls=2 %t.txt
// RUN: %{near} name=outer n=200000 calls=1000 %t.txt
// RUN: %{near} name=inner n=200000 calls=1000 %t.txt
#include "spin.h"

#include <papi_wrap.h>

int main(void) {
  const int first = pw_new_collector("first"), overlapping = pw_new_collector("overlapping");
  const int outer = pw_new_collector("outer"), inner = pw_new_collector("inner");
  pw_start_collector(first);
  spin(1000);
  pw_start_collector(overlapping);
  spin(2000);
  pw_stop_collector(first);
  spin(4000);
  pw_stop_collector(overlapping);

  pw_start_collector(outer);
  for (int i = 0; i < 1000; i++) {
    pw_start_collector(inner);
    spin(200);
    pw_stop_collector(inner);
  }
  pw_stop_collector(outer);
  pw_print_table();
}
