static inline int sum(int n) {
  int total = 0;
#pragma meter region("sum")
  for (int i = 0; i < n; ++i)
    total += i;
  return total;
}
