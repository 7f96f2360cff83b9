// A library that withdraws or frees its counter takes nothing from the regions that had closed, and
// nothing is read at exit. A running total that was told to be one counts from the first region.
// REQUIRES: papi
// RUN: %cc -O1 %s -lsde -o %t
// DEFINE: %{run} = env PRAGMETER_EVENTS=sde:::T::n@sum %rows --show=counters.sde:::T::n %t
// RUN: %{run} | FileCheck %s
// RUN: %{run} unregisters | FileCheck %s --check-prefixes=CHECK,LATER
// CHECK: solve counters.sde:::T::n=10{{$}}
// LATER-NEXT: later counters.sde:::T::n=null
// LATER: note: sde:::T::n: it is unknown in regions that were open once it could not be read
#include <sde_lib.h>
#include <sys/mman.h>

int main(int count, char **arguments) {
  long long *n = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const papi_handle_t library = papi_sde_init("T");
  *n = 5000;
  papi_sde_register_counter(library, "n", PAPI_SDE_INSTANT, PAPI_SDE_long_long, n);
#pragma meter region("solve")
  *n += 10;
  if (count > 1) {
    papi_sde_unregister_counter(library, "n");
#pragma meter region("later")
    *n += 10;
  }
  munmap(n, 4096);
}
