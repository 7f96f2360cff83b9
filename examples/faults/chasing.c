// Latency-bound: a linked list whose nodes lie all over memory.
#include <stdio.h>
#include <stdlib.h>

struct Node {
  struct Node *next;
  double value, padding[6];
};

int main(void) {
  const long n = 1L << 21;
  struct Node *nodes = malloc(n * sizeof *nodes);
  if (!nodes)
    return 1;
  // This recurrence visits every index once, in an order that no prefetcher follows.
  for (long i = 0; i < n; i++)
    nodes[i] = (struct Node){.next = &nodes[(1664525 * i + 1013904223) % n], .value = 1};

  double sum = 0;
  const struct Node *at = nodes;
#pragma meter region("walk")
  do {
    sum += at->value;
    at = at->next;
  } while (at != nodes);
  printf("%g\n", sum);
  free(nodes);
}
