// A large work array that is allocated in every step, so that the kernel maps and clears it anew.
// limit: system
// data: memory
// flags: -O2
// advice: reuse|allocate.*once|keep|outside|out of the loop
#include "../driver.h"

#include <memory>
#include <vector>

namespace {
std::vector<double> density;
std::unique_ptr<double[]> flux;
} // namespace

void prepare(long bytes) { density.assign(bytes / 16, uniform()); }

double advance() {
  const std::size_t cells = density.size();
#pragma meter region("advect")
  {
    if (!flux)
      flux.reset(new double[cells]);
    for (std::size_t i = 0; i < cells; i++)
      flux[i] = 0.4 * density[i];
    for (std::size_t i = 1; i < cells; i++)
      density[i] += flux[i - 1] - flux[i];
#ifndef TWIN
    flux.reset();
#endif
  }
  return density[1];
}
