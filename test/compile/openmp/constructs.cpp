// Regions on and inside the OpenMP constructs that are not loops, also in a template.
// DEFINE: %{check} = %rows --show=calls,work.flops %t | FileCheck %s
// RUN: %cxx -O0 -fopenmp -Wall -Werror %s -o %t && %{check}
// RUN: %cxx -O2 -fopenmp -Wall -Werror %s -o %t && %{check}

template <class T> T run(T total) {
#pragma omp parallel num_threads(3) default(none) shared(total)
#pragma meter region("inside")
  {
#pragma meter region("single") flops(5)
#pragma omp single
    total++;
#pragma meter region("critical") flops(1)
#pragma omp critical
    total++;
#pragma omp barrier
#pragma meter region("declaration") flops(1)
    T one = 1;
#pragma omp atomic
#pragma meter region("atomic")
    total += one;
#pragma meter region("barrier")
#pragma omp barrier
#pragma meter region("sections") flops(7)
#pragma omp sections
    {
#pragma meter region("first") flops(2)
#pragma omp section
      one++;
#pragma omp section
#pragma meter region("second")
      one--;
    }
  }
  return total;
}
// CHECK-DAG: {{^}}inside calls=3
// CHECK-DAG: inside/single calls=3 work.flops=5
// CHECK-DAG: inside/critical calls=3 work.flops=3
// CHECK-DAG: inside/declaration calls=3 work.flops=3
// CHECK-DAG: inside/atomic calls=3
// CHECK-DAG: inside/barrier calls=3
// CHECK-DAG: inside/sections calls=3 work.flops=9
// CHECK-DAG: inside/sections/first calls=1 work.flops=2
// CHECK-DAG: inside/sections/second calls=1

#pragma meter region
static void work() {}

int main() {
#pragma meter region("tasks")
#pragma omp parallel num_threads(3)
#pragma omp single
  for (int i = 1; i <= 20; i++) {
#pragma meter region("task") flops(i)
#pragma omp task
    work();
  }
  // CHECK-DAG: tasks/task calls=20 work.flops=210
  // CHECK-DAG: tasks/task/work calls=20
  return run(0) != 7;
}
