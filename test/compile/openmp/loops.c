// Regions on OpenMP loops count each iteration once, and the team's work once.
// DEFINE: %{check} = %rows --show=kind,calls,iterations,work.flops %t | FileCheck %s
// RUN: %cc -O0 -fopenmp -Wall -Werror %s -o %t && %{check}
// RUN: %cc -O2 -fopenmp -Wall -Werror %s -o %t && %{check}

double a[1001];

int main(int argc, char **argv) {
  int n = 1000 + argc;
  long sum = 0;

#pragma meter region("parallel for") flops(n)
#pragma omp parallel for num_threads(3) default(none) shared(a, n) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i] = i;
  // CHECK: parallel for kind=loop calls=1 iterations=1001 work.flops=1001

#pragma omp parallel for num_threads(3) schedule(dynamic, 7)
#pragma meter region("between")
  for (int i = n - 1; i >= 0; i -= 2) {
    if (i % 3)
      continue;
    a[i]++;
  }
  // CHECK-NEXT: between kind=loop calls=1 iterations=501

#pragma meter region("collapse")
#pragma omp parallel for simd num_threads(2) collapse(2)
  for (int i = 0; i < 10; i++)
    for (int j = 0; j < 7; j++)
      a[7 * i + j]++;
  // CHECK-NEXT: collapse kind=loop calls=1 iterations=70

#pragma meter region("simd")
#pragma omp simd
  for (int i = 0; i < n; i++)
    a[i]++;
  // CHECK-NEXT: simd kind=loop calls=1 iterations=1001

#pragma meter region("team")
#pragma omp parallel num_threads(3) default(none) shared(a, n)
  {
#pragma meter region("for") flops(2 * n)
#pragma omp for schedule(guided)
    for (int i = 0; i < n; i++)
#pragma meter region("body") flops(1)
      a[i]++;
#pragma meter region("for simd")
#pragma omp for simd nowait
    for (int i = 0; i < n; i++)
      a[i]++;
  }
  // CHECK-NEXT: team kind=block calls=1 iterations=null work.flops=3003
  // CHECK-NEXT: team/for kind=loop calls=3 iterations=1001 work.flops=3003
  // CHECK-NEXT: team/for/body kind=block calls=1001 iterations=null work.flops=1001
  // CHECK-NEXT: team/for simd kind=loop calls=3 iterations=1001

#pragma omp parallel num_threads(3)
#pragma omp single
#pragma meter region("taskloop")
#pragma omp taskloop grainsize(10)
  for (int i = 0; i < n; i++)
    a[i]++;
  // CHECK-NEXT: taskloop kind=loop calls=1 iterations=1001

  for (int round = 0; round < 3; round++) {
#pragma meter region("warm") skip(1)
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 10; i++)
      a[i]++;
  }
  // CHECK-NEXT: warm kind=loop calls=2 iterations=20
  return sum != 500500;
}
