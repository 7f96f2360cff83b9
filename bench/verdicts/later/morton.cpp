// The keys of a space-filling curve, put together bit by bit in a build with little optimisation.
// limit: instructions
// data: L2
// flags: -O1
// twin flags: -O3 -march=native
// advice: vectori[sz]|simd|-O[23]
#include "../driver.h"

#include <algorithm>
#include <vector>

namespace {
struct Cell {
  unsigned x, y, z;
};

std::vector<Cell> cells;
std::vector<unsigned> keys;

unsigned coordinate() { return static_cast<unsigned>(1024 * uniform()); }
} // namespace

void prepare(long bytes) {
  keys.resize(bytes / 16), cells.resize(bytes / 16);
  for (Cell &cell : cells)
    cell = {coordinate(), coordinate(), coordinate()};
}

double advance() {
#pragma meter region("keys")
  std::transform(cells.begin(), cells.end(), keys.begin(), [](const Cell &cell) {
    unsigned key = 0;
    for (int bit = 0; bit < 10; bit++) {
      const unsigned x = cell.x >> bit & 1, y = cell.y >> bit & 1, z = cell.z >> bit & 1;
      key |= (x | y << 1 | z << 2) << 3 * bit;
    }
    return key;
  });
  return keys[0];
}
