// A run records both of nvcc's compilers, with the flags for either side.
// REQUIRES: cuda
// RUN: rm -rf %t && mkdir %t && cd %t && echo '--use_fast_math -DKEY=secret' > options
// RUN: %{nvcc} -O3 -arch sm_80 --options-file options -Xcompiler -ffast-math,-DMORE=secret -I secret %s %cudadoubles
// RUN: %S/../builds/Inputs/builds.sh | FileCheck %s
// CHECK: {{^}}nvcc [[#]].[[#]].[[#]] with gcc [[#]].[[#]].[[#]]: -O3 -ffast-math {{(-m[^ ]+ )*}}-arch=sm_80 --use_fast_math{{$}}

__global__ void step() {}
int main() { step<<<1, 1>>>(); }
