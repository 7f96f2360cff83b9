#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void axpy(int n, double a, const double *restrict x, double *restrict y) {
  for (int i = 0; i < n; ++i)
    y[i] += a * x[i];
}
void axpy_float(int n, float a, const float *x, float *y) {
  for (int i = 0; i < n; ++i)
    y[i] += a * x[i];
}
void axpy_renamed(int count, double factor, const double *from, double *to) {
  axpy(count, factor, from, to);
}
void axpy_off(int n, double a, const double *x, double *y) {
  axpy(n, a, x, y);
  y[7] *= 1 + 1e-6;
}
float dot(long n, const float x[n], const float y[n]) {
  float sum = 0;
  for (long i = 0; i < n; ++i)
    sum += x[i] * y[i];
  return sum;
}
void gather(int n, const int *index, const double *from, double *to) {
  for (int i = 0; i < n; ++i)
    to[i] = from[index[i]];
}
void differs_if_optimised(double *x) {
#ifdef __OPTIMIZE__
  *x = 3;
#else
  *x = 4;
#endif
}

void one_too_far(int n, const double *x, double *y) {
  for (int i = 0; i <= n; ++i)
    y[i] += x[0];
}
void one_too_early(double *y) { y[-1] = 0; }
void reads_too_far(int n, const double *x, double *y) { y[0] = x[n]; }
void overruns_when_large(int n, double *y) { y[n > 1000 ? n : 0] = 0; }
void casts_const_away(const double *x) { *(double *)x = 0; }
void aborts(double *x) { abort(); }
void exits(double *x) { exit(0); }
void idles(double *x) {}

void root(int n, const double *x, double *y) {
  for (int i = 0; i < n; ++i)
    y[i] = sqrt(x[i]);
}
void square(int n, const float *x, float *y) {
  for (int i = 0; i < n; ++i)
    y[i] = x[i] * x[i];
}
void square_plus_one(const float *x, float *y) { *y = *x * *x + 1; }
void grows(double *x) {
  if (*x > 2)
    abort();
  *x *= 10;
}

void indirect(double **rows, void *opaque) {}
void strided(int n, const double *u, int ldu) {}

void elsewhere(void);
int main(void) { elsewhere(); }

void penalised(int n, const double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = i ? x[i] : 1e30;
}

void penalised_wrongly(int n, const double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = i ? 2 * x[i] : 1e30;
}
