#include "solver.c"

__global__ void step() {}
struct First {
  First() { step<<<1, 1>>>(); }
} first;
