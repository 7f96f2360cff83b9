// The data is seeded, in its ranges, free of denormals, and the same in every layout.
// DEFINE: %{run} = pragmeter kernel %s --only time --warmup 0 --repeat 1 --set n=5 --width 4 --name
// DEFINE: %{show} = %{run} show --size u=n,2,2 --set 'ld=ld(u)' --range 'u[1]=10:11'
// RUN: %{show} --layout aos -- -DAT=2*i+v | grep ^u.ld > %t.aos
// RUN: %{show} --layout soa -- -DAT=8*v+i | grep ^u.ld | diff - %t.aos
// RUN: %{show} --layout u=AoSoA -- -DAT=i/4*8+v*4+i%%4 | grep ^u.ld | diff - %t.aos
// RUN: %{show} --layout aos --seed 2 -- -DAT=2*i+v | grep ^u.ld | sort - %t.aos | uniq | count 20
// RUN: FileCheck %s --check-prefix=ROWS < %t.aos
// ROWS-COUNT-10: u ld=16 {{1\.[0-9]+ 10\.[0-9]+$}}
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef AT
void show(int n, const double *u, int ld) {
  for (int row = 0; row < 2; ++row)
    for (int i = 0; i < n; ++i) {
      printf("u ld=%d", ld);
      for (int v = 0; v < 2; ++v)
        printf(" %.9f", u[row * ld + AT]);
      puts("");
    }
}
#endif

// RUN: %{run} orders --size start=n+1 --range 'start=0:2*n:ascending' --size to=1000 \
// RUN:   --range to=1:1000:shuffled --size tiny=1000 --range tiny=-2e-38:2e-38 | FileCheck %s
// CHECK: 0 2 4 6 8 10
// CHECK-NEXT: different=1000 in_place={{[0-9]$}}
// CHECK-NEXT: denormals=0 normals={{[345][0-9][0-9]$}}
void orders(int n, const long *start, const unsigned short *to, const float *tiny) {
  for (int i = 0; i <= n; ++i)
    printf("%ld%c", start[i], i < n ? ' ' : '\n');
  int seen[1001] = {0}, different = 0, in_place = 0, denormals = 0, normals = 0;
  for (int i = 0; i < 1000; ++i) {
    different += !seen[to[i]]++;
    in_place += to[i] == i + 1;
    denormals += fpclassify(tiny[i]) == FP_SUBNORMAL;
    normals += fpclassify(tiny[i]) == FP_NORMAL;
  }
  printf("different=%d in_place=%d\ndenormals=%d normals=%d\n", different, in_place, denormals,
         normals);
}

// RUN: %{run} records --size p=n --range p.kind=7 --range p.at=-3 --set gas.gamma=1.4 \
// RUN:   --set gas.steps=2*n --set big=18446744073709551615 | FileCheck %s --check-prefix=RECORDS
// RECORDS: 7 -3 -3 1 1.4 10 18446744073709551615
typedef struct {
  char kind;
  double at[2];
  float mass;
} Particle;
struct Gas {
  double gamma;
  int steps;
};
void records(int n, Particle *p, struct Gas gas, unsigned long big) {
  const Particle last = p[n - 1];
  printf("%d %g %g %d %g %d %lu\n", last.kind, last.at[0], last.at[1], (int)last.mass, gas.gamma,
         gas.steps, big);
}
