// With MPI_THREAD_MULTIPLE nothing is lost, though handles pass between threads and come back.
// RUN: pragmeter-cc %layer_cc -pthread %s -o %t
// RUN: %messages %launch -n 1 %t | FileCheck %s
// CHECK-DAG: 0 MPI_Irecv receive calls=4001 sent=0,0 received=4001,10009
// CHECK-DAG: 0 MPI_Isend send calls=4000 sent=4000,10000 received=0,0
// CHECK:     0 partner 0 sent=4001,10009 received=4001,10009
// CHECK-NOT: note:
#include <mpi.h>
#include <pthread.h>

static MPI_Request handedOver;

static void *talk(void *given) {
  const int bytes = (long)given;
  char out[4] = {0}, in[4];
  for (int i = 0; i < 1000; i++) {
    MPI_Request requests[2];
    MPI_Datatype type;
    MPI_Type_contiguous(bytes, MPI_CHAR, &type);
    MPI_Type_commit(&type);
    MPI_Irecv(in, 4, MPI_CHAR, 0, bytes, MPI_COMM_WORLD, requests);
    MPI_Isend(out, 1, type, 0, bytes, MPI_COMM_WORLD, requests + 1);
    MPI_Type_free(&type);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  if (bytes == 1)
    MPI_Wait(&handedOver, MPI_STATUS_IGNORE);
  return NULL;
}

int main(int argc, char **argv) {
  int level;
  char out[9] = {0}, in[9];
  pthread_t threads[4];
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
  MPI_Irecv(in, 9, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &handedOver);
  for (long i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, talk, (void *)(i + 1));
  MPI_Send(out, 9, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
  return MPI_Finalize() || level != MPI_THREAD_MULTIPLE;
}
