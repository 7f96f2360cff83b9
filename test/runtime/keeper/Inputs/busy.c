// Threads and forked children run regions until they are killed. Each keeps its own counts in the
// mapped file: one before each region's start, and one inside it.
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef WITH_MPI
#include <mpi.h>
#endif

enum { Regions = 4, Processes = 256 };
static struct {
  long processes, pids[Processes];
  long begun[Processes][Regions], entered[Processes][Regions];
} *file;
static long self;

#define COUNT(array, region) __atomic_add_fetch(&file->array[self][region], 1, __ATOMIC_SEQ_CST)

static void joinFile(void) {
  self = __atomic_fetch_add(&file->processes, 1, __ATOMIC_SEQ_CST);
  file->pids[self] = getpid();
}

#pragma meter region("r3")
static void recurse(int depth) {
  COUNT(entered, 3);
  if (depth > 0) {
    COUNT(begun, 3);
    recurse(depth - 1);
  }
}

static void *work(void *rounds) {
  for (long round = 0; round < (long)rounds; round++) {
    COUNT(begun, 0);
#pragma meter region("r0")
    {
      COUNT(entered, 0);
      COUNT(begun, 1);
#pragma meter region("r1")
      COUNT(entered, 1);
      if (round % 3 == 0) {
        COUNT(begun, 2);
#pragma meter region("r2")
        {
          COUNT(entered, 2);
          COUNT(begun, 3);
          recurse(round % 4);
        }
      }
    }
  }
  return NULL;
}

/// So many end that they are pooled.
static void *startThreads(void *unused) {
  for (pthread_t thread;;)
    if (pthread_create(&thread, NULL, work, (void *)2) == 0)
      pthread_join(thread, NULL);
}

int main(int argc, char **argv) {
#ifdef WITH_MPI
  MPI_Init(&argc, &argv);
#endif
  file = mmap(NULL, sizeof *file, PROT_READ | PROT_WRITE, MAP_SHARED, open(argv[1], O_RDWR), 0);
  joinFile();
  pthread_t thread;
  for (int i = 0; i < atoi(argv[2]); i++)
    if (pthread_create(&thread, NULL, work, (void *)1) == 0)
      pthread_join(thread, NULL);
  work((void *)1);
  pthread_create(&thread, NULL, work, (void *)(1L << 60));
  pthread_create(&thread, NULL, startThreads, NULL);
#ifdef WITH_MPI
  MPI_Barrier(MPI_COMM_WORLD);
#endif
  if (write(1, "running\n", 8) != 8)
    return 1;
  for (int child = 0; child < 100; child++) {
    if (fork() == 0) {
      joinFile();
      pthread_create(&thread, NULL, work, (void *)300);
      work((void *)500);
      pthread_join(thread, NULL);
      (child % 2 ? _exit : exit)(0);
    }
    work((void *)200);
    wait(NULL);
#ifdef WITH_MPI
    if (argc > 3 && child == atoi(argv[3]))
      MPI_Abort(MPI_COMM_WORLD, 1);
#endif
  }
  work((void *)(1L << 60));
}
