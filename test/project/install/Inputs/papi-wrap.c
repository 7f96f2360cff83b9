#include <papi_wrap.h>

int main(void) {
  int handle = pw_new_collector("old collector");
  pw_start_collector(handle);
  pw_stop_collector(handle);
  pw_print_table();
}
