// Children that are forked before any CUDA call can use the GPU and are measured, and so is their
// parent afterwards.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect} %t
#include "Inputs/spin.cuh"

#include <sys/wait.h>
#include <unistd.h>

static void launch(int count) {
  for (int i = 0; i < count; ++i)
    spin<<<1, 1>>>(milliseconds(10));
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

// EXPECT: early | Launches | 2
// EXPECT: early | On GPU | within 2% of 20 ms
#pragma meter region
static void early() { launch(2); }

// EXPECT: later | Launches | 3
// EXPECT: later | On GPU | within 2% of 30 ms
#pragma meter region
static void later() { launch(3); }

static void inChild(void (*work)()) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    std::exit(0);
  }
  int childStatus = 0;
  CHECK(waitpid(child, &childStatus, 0) != child);
  CHECK(childStatus);
}

int main() {
  inChild(early);
  // This one's parent has entered a region.
#pragma meter region("preparing")
  usleep(1000);
  inChild(later);

  // EXPECT: parent | Launches | 4
  // EXPECT: parent | On GPU | within 2% of 40 ms
#pragma meter region("parent")
  launch(4);
}
