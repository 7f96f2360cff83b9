static __global__ void fill(int *p) { *p = 1; }

inline void fillFromHeader(int *p) { fill<<<1, 1>>>(p); }
