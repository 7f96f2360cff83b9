// OpenMP's device records.
int main(void) {
  double x[100] = {0};
#pragma meter region("step")
#pragma omp target teams distribute parallel for map(tofrom : x)
  for (int i = 0; i < 100; ++i)
    x[i] += i;
}
