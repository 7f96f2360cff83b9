// Code that the C and C++ libraries run faster while a process has one thread. Prints the
// nanoseconds of the fastest batch.
#include "timing.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <pragmeter/annotate.h>

namespace {

[[gnu::noinline]] int
use(std::shared_ptr<int> value) { // NOLINT(performance-unnecessary-value-param)
  void *volatile block = malloc(2000);
  free(block);
  return *value;
}

} // namespace

int main() {
  constexpr int batches = 40, calls = 100'000;
  const auto value = std::make_shared<int>(0);
  // How malloc finds a block depends on the heap's holes, so both builds get one that just fits.
  static void *volatile blocks[64];
  for (auto &block : blocks)
    block = malloc(2000);
  free(blocks[60]);
  double fastest = 1e99;
  int sum = 0;
  for (int batch = 0; batch < batches; batch++) {
    PRAGMETER(region("batch")) {
      const double start = nanoseconds();
      for (int call = 0; call < calls; call++)
        sum += use(value);
      fastest = std::min(fastest, (nanoseconds() - start) / calls);
    }
  }
  printf("%f\n", fastest);
  return sum;
}
