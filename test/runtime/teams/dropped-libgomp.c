// A linker may drop libgomp when all that the program calls of it is wrapped. Teams still run.
// RUN: gcc -DTEAM -fopenmp -c %s -o %t.o
// RUN: %clang -fuse-ld=lld %s %t.o -Wl,--as-needed -lgomp -o %t && %rows %t | FileCheck %s
// RUN: env PRAGMETER=off %t
// CHECK: {{^}}main/leaf calls=3
void leaf(void), team(void);

#ifdef TEAM
void team(void) {
#pragma omp parallel num_threads(3)
  leaf();
}
#else
static _Atomic int threads;

#pragma meter region
void leaf(void) { threads++; }

#pragma meter region
int main(void) {
  team();
  return threads != 3;
}
#endif
