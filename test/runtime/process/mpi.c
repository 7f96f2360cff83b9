// Under a real mpirun, regions may span MPI_Finalize, and two jobs in one directory stay apart.
// REQUIRES: mpi
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc $(mpicc --showme:compile) %s $(mpicc --showme:link) -o program
// RUN: %mpirun -n 3 ./program 2>&1 | FileCheck %s
// CHECK: rank 0 of 3
// CHECK-NOT: rank {{[12]}} of
// CHECK: To merge all ranks: pragmeter report
// RUN: %check 'report.ranks == 3' report.complete 'row("main/step").calls == 6' \
// RUN:   -- --report pragmeter-*
// RUN: env PRAGMETER_OUTPUT=both %mpirun -n 3 ./program
// RUN: env PRAGMETER_OUTPUT=both %mpirun -n 2 ./program
// RUN: %check 'report.ranks == 2' report.complete 'row("main/step").calls == 3' -- --report both
#include <mpi.h>

#pragma meter region
int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i <= rank; i++)
#pragma meter region("step")
    ;
  return MPI_Finalize();
}
