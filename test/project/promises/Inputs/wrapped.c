// What `pragmeter migrate` is tried on.
#include "papi_wrap.h"

void step(void);

void solve(void) {
  int handle = pw_new_collector("step");
  pw_start_collector(handle);
  step();
  pw_stop_collector(handle);
}
