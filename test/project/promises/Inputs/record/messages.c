/* Two ranks exchange messages of two sizes, and the second is late for a reduction. */
#include <mpi.h>
#include <unistd.h>

static double out[512], in[512];

int main(int argc, char **argv) {
  int rank;
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#pragma meter region("steps")
  for (int step = 0; step < 3; step++) {
    MPI_Irecv(in, 512, MPI_DOUBLE, 1 - rank, step, MPI_COMM_WORLD, &request);
    MPI_Send(out, step ? 4 : 256, MPI_DOUBLE, 1 - rank, step, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
#pragma meter region("work")
    usleep(10000 + 20000 * rank);
    MPI_Allreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}
