// Places in OpenMP constructs that cannot hold a region.
// RUN: %clang -fopenmp -fsyntax-only -Xclang -verify %s

void f(int n, double *a) {
#pragma omp target
  {
#pragma meter region // expected-error {{move this above the 'omp target'}}
    n++;
  }
#pragma omp parallel for collapse(2)
  for (int i = 0; i < n; i++)
#pragma meter region // expected-error {{nothing may stand between loops that OpenMP collapses}}
    for (int j = 0; j < n; j++)
      a[i] = j;
#pragma omp parallel for
#pragma meter region flops(n) // expected-error {{move this line above that pragma}}
  for (int i = 0; i < n; i++)
    a[i] = 0;
#pragma meter region // expected-error {{an untied task can change threads inside this region}}
#pragma omp task untied
  {
#pragma omp taskyield
  }
#pragma omp sections
  {
#pragma meter begin("both") // expected-error {{cannot stand between the parts of an OpenMP construct}}
#pragma omp section
    n++;
#pragma omp section
    n--;
#pragma meter end
  }
#pragma omp tile sizes(4)
  for (int i = 0; i < n; i++) {
#pragma meter region // expected-error {{a loop that OpenMP transforms cannot hold a region}}
    a[i] = 0;
  }
}
