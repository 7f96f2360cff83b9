#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
#pragma meter region("hello")
  puts("output");
  return argc > 1 ? atoi(argv[1]) : 0;
}
