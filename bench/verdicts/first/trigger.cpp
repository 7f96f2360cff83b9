// Selects the events above a threshold, which half of them pass, in no order.
// limit: branches
// data: L3
// flags: -O2
// advice: branchless|branch-free|without (a )?branch|mask|select|arithmetic|conditional move
#include "../driver.h"

#include <vector>

namespace {
std::vector<float> energy;
std::vector<unsigned> selected;
float threshold;
} // namespace

void prepare(long bytes) {
  energy.resize(bytes / 8);
  selected.resize(energy.size());
  for (float &each : energy)
    each = float(100 * uniform());
  threshold = float(50 + uniform());
}

double advance() {
  std::size_t count = 0;
#pragma meter region("select")
  for (std::size_t event = 0; event < energy.size(); event++) {
#ifdef TWIN
    selected[count] = event;
    count += energy[event] > threshold;
#else
    if (energy[event] > threshold)
      selected[count++] = event;
#endif
  }
  return double(count);
}
