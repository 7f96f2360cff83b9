// Each directive and clause. stored/rewritten.i was made of this file, so keep its lines in place.
#include <pragmeter/annotate.h>

#define TWO 2
volatile int sink;

#pragma meter region
void whole(void) { ++sink; }

#pragma meter ignore
__attribute__((noinline)) void ignored(void) { ++sink; }

__attribute__((noinline)) void automatic(void) { ++sink; }

int main(void) {
  whole();
  ignored();
  automatic();
  for (int step = 0; step < 5; ++step) {
#pragma meter region("sweep") skip(TWO) flops(10.0 * step) bytes(8)
    for (int i = 0; i < 7; ++i)
      ++sink;
  }
#pragma meter begin("setup")
  int declared = 4;
#pragma meter add flops(declared) bytes(2 * declared)
#pragma meter end
#pragma meter begin("again")
  sink = declared;
#pragma meter end("again")
#pragma meter region("waits") sync
  { ++sink; }
  _Pragma("meter region(\"operator\")") sink = 1;
#ifdef __PRAGMETER__
  PRAGMETER(region("macro"))
  sink = 2;
#endif
  return 0;
}
