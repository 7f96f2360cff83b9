// A plume of smoke that drifts, spreads and decays. Three of its loops are slower than they need
// be, each for another reason, and the summary of a run with --auto=functions,loops names them.
#include <math.h>
#include <stdio.h>

enum { Rows = 2048, Columns = 2048, Steps = 8 };
static double smoke[Rows][Columns], warmth[Rows][Columns];

void release(void) {
  for (int i = 0; i < Rows; i++)
    for (int j = 0; j < Columns; j++) {
      smoke[i][j] = i > Rows / 2 && j > Columns / 4 && j < Columns / 2;
      warmth[i][j] = 0.5 + 0.5 * i / Rows;
    }
}

void rise(double speed) {
  for (int j = 0; j < Columns; j++)
    for (int i = 0; i < Rows - 1; i++)
      smoke[i][j] += speed * (smoke[i + 1][j] - smoke[i][j]);
}

void decay(double order) {
  for (int i = 0; i < Rows; i++)
    for (int j = 0; j < Columns; j++)
      smoke[i][j] *= 1 - 0.01 * pow(warmth[i][j], order);
}

void drift(double wind) {
  for (int i = 0; i < Rows; i++)
    for (int j = 1; j < Columns; j++)
      smoke[i][j] = (smoke[i][j] + wind * smoke[i][j - 1]) / (1 + wind);
}

int main(int argc, char **argv) {
  (void)argv;
  release();
  for (int step = 0; step < Steps; step++) {
    rise(0.4);
    decay(2 + argc);
    drift(0.3 * argc);
  }
  printf("%g at the centre\n", smoke[Rows / 2][Columns / 2]);
  return 0;
}
