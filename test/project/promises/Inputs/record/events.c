// A counter of the node, one of the process, and a gauge.
#include <sde_lib.h>

static long long energy, items, level = 3;

int main(void) {
  const papi_handle_t library = papi_sde_init("T");
  papi_sde_register_counter(library, "energy", PAPI_SDE_DELTA, PAPI_SDE_long_long, &energy);
  papi_sde_register_counter(library, "items", PAPI_SDE_DELTA, PAPI_SDE_long_long, &items);
  papi_sde_register_counter(library, "level", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &level);
#pragma meter region("consume")
  energy += 1000, items += 7, level = 12;
}
