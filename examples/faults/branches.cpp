// Mispredicted branches: half of the events pass, in no order. Store every event, and add the
// result of the comparison to the count.
#include <cstdio>
#include <random>
#include <vector>

int main() {
  std::vector<float> energy(1 << 19);
  std::vector<unsigned> selected(energy.size());
  std::mt19937 engine;
  std::uniform_real_distribution<float> spectrum(0, 100);
  for (float &each : energy)
    each = spectrum(engine);

  for (int threshold = 400; threshold < 600; threshold++) {
    std::size_t count = 0;
#pragma meter region("select")
    for (std::size_t event = 0; event < energy.size(); event++)
      if (energy[event] > 0.1f * float(threshold))
        selected[count++] = event;
    if (threshold % 100 == 0)
      std::printf("%zu events, the last is %u\n", count, selected[count - 1]);
  }
}
