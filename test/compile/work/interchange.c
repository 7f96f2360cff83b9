// Where the compiler has swapped the loops, nobody else need.
// REQUIRES: rewriter
// RUN: %work -O3 -fno-loop-interchange -c %s -o %t.o && strings %t.o | grep 'swap the loops'
// RUN: %work -O3 -c %s -o %t.o && strings %t.o | not grep stride
double grid[1000][1000];

void scale(void) {
  for (int j = 0; j < 1000; j++)
    for (int i = 0; i < 1000; i++)
      grid[i][j] *= 3;
}
