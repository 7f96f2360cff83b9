// C++ kernels: templates in namespaces, references, complex numbers, extern "C" and OpenMP.
// RUN: pragmeter kernel %s --name 'blas::norm<float>' --set n=1e4 --size z=n --set scale=2 \
// RUN:   --reference 'blas::norm<double>' -- -std=c++20 -Wall -Werror | FileCheck %s
// CHECK: Check passed: blas::norm<float> agrees with blas::norm<double> in 1 result
// CHECK: {{^}}blas::norm<float> 20 3
#include <complex>

namespace blas {
template <typename T> void norm(std::size_t n, const std::complex<T> *z, const T &scale, T &sum) {
  sum = 0;
  for (std::size_t i = 0; i < n; ++i)
    sum += scale * std::norm(z[i]);
}
} // namespace blas

// RUN: pragmeter kernel %s --name flux --set n=1e4 --size u=n,2 --size f=n,2 --layout soa \
// RUN:   --set 'ldu=ld(u)' --set arg5=1 -o %t.out -- -fopenmp | FileCheck %s --check-prefix=FLUX
// FLUX: ldu 10,016 288
// FLUX: Check passed: flux agrees with an unoptimised build in 544 results
// RUN: %check 'row("flux").work.flops == 20 * 2e4' -- --report %t.out
enum class Side { Left, Right };
extern "C" void flux(int n, const double *__restrict u, int ldu, double *__restrict f, Side) {
#ifdef _OPENMP
#pragma omp parallel for num_threads(2)
#endif
  for (int i = 0; i < n; ++i)
    f[i] = u[i] * u[ldu + i], f[ldu + i] = u[i] + u[ldu + i];
}

// RUN: not pragmeter kernel %s --name blas::norm 2>&1 | grep -F "as in 'blas::norm<double>'"
// RUN: not pragmeter kernel %s --name twice 2>&1 | grep 'twice is overloaded'
void twice(float *x) { *x *= 2; }
void twice(double *x) { *x *= 2; }
