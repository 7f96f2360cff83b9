// What options are tried on. It includes nothing, so that it compiles quickly.
double x[1000];
int MPI_Barrier(int communicator);

int tiny(int n) { return n + 1; }

__attribute__((noinline)) void nest(int n) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      x[j] += i;
}

__attribute__((noinline)) int MPI_Barrier(int communicator) { return communicator; }

int main(int argc, char **argv) {
#pragma meter region("solve")
  nest(99 + argc);
  MPI_Barrier(0);
  return tiny(-1);
}
