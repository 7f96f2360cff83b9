// Each of several ranks prints into its own file, and leaves nothing else. A forked child starts
// from zero, and keeps out of its parent's file.
// RUN: gcc %s -o %t %papi_wrap
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir && echo stale > pw_output_0_2.txt
// RUN: export OMPI_COMM_WORLD_SIZE=2 PMIX_NAMESPACE=job PRAGMETER_FLUSH=0.01 PRAGMETER_EVENTS=os::CONTEXT-SWITCHES
// RUN: for rank in 0 1; do OMPI_COMM_WORLD_RANK=$rank %t; done 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHILD --implicit-check-not=ragmeter
// RUN: test "$(echo $(ls -A))" = "pw_output_0_2.txt pw_output_1_2.txt"
// RUN: FileCheck %s --implicit-check-not=stale --implicit-check-not=Collector < pw_output_0_2.txt
#include <papi_wrap.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
  int sleep = pw_new_collector("sleep");
  pw_start_collector(sleep);
  usleep(50000);
  pw_stop_collector(sleep);
  pw_print();
  if (fork() == 0) {
    pw_print();
    return 0;
  }
  wait(NULL);
  pw_print_table();
}

// CHILD-COUNT-2: Collector sleep :: wall time 0 seconds
// CHECK: Collector sleep :: wall time {{[0-9]+\.[0-9]+}} seconds
// CHECK: TOTAL {{[0-9]+\.[0-9]+}}
