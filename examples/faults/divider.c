// The divider: three divisions by the same density. Divide once, and multiply by the reciprocal.
#include <stdio.h>

enum { Cells = 500 };
static double density[Cells], momentum[3][Cells], velocity[3][Cells];

int main(void) {
  for (int i = 0; i < Cells; i++) {
    density[i] = 1 + i % 7;
    momentum[0][i] = momentum[1][i] = momentum[2][i] = i;
  }

#pragma meter region("velocities")
  for (int step = 0; step < 500000; step++) {
    for (int i = 0; i < Cells; i++) {
      velocity[0][i] = momentum[0][i] / density[i];
      velocity[1][i] = momentum[1][i] / density[i];
      velocity[2][i] = momentum[2][i] / density[i];
    }
    density[step % Cells] += 1e-9 * velocity[step % 3][step % Cells];
  }
  printf("%g\n", density[Cells - 1]);
}
