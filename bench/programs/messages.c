/* MPI calls through the layer, and past it: on one rank, or between two. */
#define _GNU_SOURCE
#include "timing.h"

#include <dlfcn.h>
#include <mpi.h>

static struct Functions {
  __typeof__(MPI_Send) *send;
  __typeof__(MPI_Recv) *recv;
  __typeof__(MPI_Isend) *isend;
  __typeof__(MPI_Irecv) *irecv;
  __typeof__(MPI_Waitall) *waitall;
  __typeof__(MPI_Allreduce) *allreduce;
} plain, measured;
static int rank;
static double out, in;

static struct Functions lookUp(void) {
#define FIND(name) (__typeof__(name) *)dlsym(RTLD_DEFAULT, #name)
  return (struct Functions){FIND(MPI_Send),  FIND(MPI_Recv),    FIND(MPI_Isend),
                            FIND(MPI_Irecv), FIND(MPI_Waitall), FIND(MPI_Allreduce)};
}

/* Before the runtime starts, the names still lead to the library. */
static void lookUpFirst(void) { plain = lookUp(); }
__attribute__((used, section(".preinit_array"))) static void (*first)(void) = lookUpFirst;

static void reduce(const struct Functions *mpi) {
  mpi->allreduce(&out, &in, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_SELF);
}

static void blocking(const struct Functions *mpi) {
  mpi->send(&out, 1, MPI_DOUBLE, rank, 0, MPI_COMM_WORLD);
  mpi->recv(&in, 1, MPI_DOUBLE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void immediate(const struct Functions *mpi) {
  MPI_Request requests[2];
  mpi->irecv(&in, 1, MPI_DOUBLE, rank, 0, MPI_COMM_WORLD, &requests[0]);
  mpi->isend(&out, 1, MPI_DOUBLE, rank, 0, MPI_COMM_WORLD, &requests[1]);
  mpi->waitall(2, requests, MPI_STATUSES_IGNORE);
}

static void pingPong(const struct Functions *mpi) {
  if (rank == 0)
    mpi->send(&out, 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  mpi->recv(&in, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 1)
    mpi->send(&out, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
}

static void (*step)(const struct Functions *);
static void through(long repeats) {
  for (long i = 0; i < repeats; i++)
    step(&measured);
}
static void past(long repeats) {
  for (long i = 0; i < repeats; i++)
    step(&plain);
}

int main(int argc, char **argv) {
  int size = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  measured = lookUp();
  if (measured.send == plain.send || (rank && !freopen("/dev/null", "w", stdout)))
    MPI_Abort(MPI_COMM_WORLD, 1);
#define TIME(name) (step = (name), timeBoth(#name, through, past, 100, 2000))
  if (size == 1)
    TIME(reduce), TIME(blocking), TIME(immediate);
  else
    TIME(pingPong);
  return MPI_Finalize();
}
