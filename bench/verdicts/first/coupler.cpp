// A model that polls for its partner's result, and sleeps far longer than the partner takes.
// limit: blocked
// data: L2
// flags: -O2 -pthread
// advice: sleep|poll
#include "../driver.h"

#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

namespace {
long cells;
double *surface;
} // namespace

void prepare(long bytes) {
  cells = bytes / 8;
  surface = newField(cells);
}

double advance() {
  double heat = 0;
  std::atomic<bool> ready{false};
  std::thread ocean([&] {
    heat = std::accumulate(surface, surface + cells, 0.0);
    ready = true;
  });
#pragma meter region("exchange")
  {
#ifndef TWIN
    do
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    while (!ready);
#endif
    ocean.join();
  }
  return heat;
}
