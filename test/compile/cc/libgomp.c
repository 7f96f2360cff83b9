// gcc's OpenMP programs keep libgomp under --as-needed, though the runtime defines its entry points.
// RUN: pragmeter-cc gcc -fopenmp -Wl,--as-needed %s -o %t && %rows %t | FileCheck %s
// CHECK: team/member calls=3

int main(void) {
#pragma meter region("team")
#pragma omp parallel num_threads(3)
  {
#pragma meter region("member")
    {}
  }
}
