// One region of about 4 ms, at the percentage of its work that the argument gives.
#include <stdlib.h>

int main(int argc, char **argv) {
  const long steps = 20000L * (argc > 1 ? strtol(argv[1], NULL, 10) : 100);
  double x = argc;
#pragma meter region("chain")
  for (long step = 0; step < steps; step++)
    x = x * 0.999 + 0.5;
  return x < 0;
}
