// Ranks of one node all see the same energy, so it is not multiplied by them. Each rank's counter
// here stands in for the node's.
// REQUIRES: papi
// RUN: %cc -O1 %s -lsde -o %t && rm -rf %t.out
// DEFINE: %{job} = for rank in 0 1 2; do env PMI_RANK=$rank PMI_SIZE=3 PRAGMETER_RUN_ID=job \
// DEFINE:   PRAGMETER_EVENTS=sde:::T::energy@node,sde:::T::own PRAGMETER_OUTPUT=%t.out %t || exit; done
// DEFINE: %{show} = %rows --show=counters.sde:::T::energy,counters.sde:::T::own --report %t.out
// RUN: %{job} && %{show} | FileCheck %s -DENERGY=1000
// RUN: sed -i '/"rank":1,/s/"host":"[^"]*"/"host":"elsewhere"/' %t.out/* && %{show} | FileCheck %s -DENERGY=2000
// CHECK: step counters.sde:::T::energy=[[ENERGY]] counters.sde:::T::own=3000
// CHECK: note: sde:::T::energy: counted for the whole node
#include <sde_lib.h>

static long long counter;

int main(void) {
  const papi_handle_t library = papi_sde_init("T");
  papi_sde_register_counter(library, "energy", PAPI_SDE_DELTA, PAPI_SDE_long_long, &counter);
  papi_sde_register_counter(library, "own", PAPI_SDE_DELTA, PAPI_SDE_long_long, &counter);
#pragma meter region("step")
  counter += 1000;
}
