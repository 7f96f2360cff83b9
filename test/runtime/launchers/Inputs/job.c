// Rank N makes N + 1 steps. With the argument "die", rank 1 is then killed while the others wait;
// with any other, all wait to be killed.
#include <mpi.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#pragma meter region
int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i <= rank; i++)
#pragma meter region("step")
    ;
  MPI_Barrier(MPI_COMM_WORLD);
  if (argc == 1)
    return MPI_Finalize();
  if (rank == 1 && strcmp(argv[1], "die") == 0)
    raise(SIGKILL);
#pragma meter region("waiting")
  return pause();
}
