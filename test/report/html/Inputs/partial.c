#include <stdio.h>

void (*volatile unknown)(FILE *) = clearerr;
volatile double total;

int main(void) {
#pragma meter region
  for (int i = 0; i < 100; i++) {
    total = total + 1;
    unknown(stdout);
  }
}
