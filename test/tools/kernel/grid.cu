// --grid and --block take three dimensions.
// REQUIRES: cuda
// RUN: %{doubles} CUDA_DOUBLE=log pragmeter kernel %s --name clear --size u=1 --only time \
// RUN:   --grid 5,3,2 --block 32,4,2 --warmup 0 --repeat 1 | FileCheck %s
// CHECK-COUNT-2: grid=5,3,2 block=32,4,2
__global__ void clear(float *u) { *u = 0; }
