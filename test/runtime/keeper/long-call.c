// A rare long call of a sampled function is in its time.
// RUN: pragmeter-cc --auto=functions gcc -O2 %s -o %t
// RUN: %check 'row("main/put").calls == 2000000' '0.5 < row("main/put").seconds <= row("main").seconds' -- %t
#include <unistd.h>

static volatile long sink;

__attribute__((noinline)) void put(long i) {
  sink += i;
  if (i == 500000 || i == 1500001)
    usleep(400000);
}

int main(void) {
  for (long i = 0; i < 2000000; i++)
    put(i);
}
