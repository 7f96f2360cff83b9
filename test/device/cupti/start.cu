// CUPTI starts when the program starts the driver. Here, starting it sooner would start the driver.
// REQUIRES: cuda
// RUN: %{build}
// RUN: export CUDA_DOUBLE=starts-driver,devices=2
// DEFINE: %{whole} = 'row("work").device.launches == 1 and row("work").device.bytes_to_device == 8' \
// DEFINE:   'not any("GPU figures" in note for note in report.notes)'

// RUN: %check %{whole} -- %t visible

// Both the child and its parent start CUDA after the fork.
// RUN: rm -rf %t.out && env PRAGMETER_OUTPUT=%t.out %t fork
// RUN: %check 'row("child/work").device.launches == 1 and row("child/work").device.bytes_to_device == 8' \
// RUN:   %{whole} -- --report %t.out

// No thread's work is lost while another one starts CUPTI, whether by a launch or by another call.
// RUN: %check 'row("thread").device.launches == 8' 'row("all").device.account' -- %t launches
// RUN: %check 'row("thread").device.bytes_to_device == 64' -- %t threads

// RUN: %check '"devices" not in report and not any("GPU" in note for note in report.notes)' -- %t unused

// If the driver does not tell us, a launch site starts CUPTI.
// RUN: %check 'row("work").device.launches == 1' -- %t cleared
// RUN: %rows %t cleared | FileCheck %s
// CHECK: note: GPU figures leave out what came before the first launch site: the program removed CUDA_INJECTION64_PATH
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

__global__ void step() {}

static void work() {
#pragma meter region("work")
  {
    double from = 1, *to;
    if (cudaMalloc(&to, sizeof from))
      std::exit(1);
    cudaMemcpy(to, &from, sizeof from, cudaMemcpyHostToDevice);
    step<<<1, 1>>>();
  }
}

static void onThread(bool launchesFirst) {
#pragma meter region("thread")
  if (launchesFirst)
    step<<<1, 1>>>();
  else
    work();
}

int main(int, char **arguments) {
  const std::string how = arguments[1];
#pragma meter region("before")
  usleep(1);
  if (how == "unused")
    return 0;
  if (how == "launches" || how == "threads") {
#pragma meter region("all")
    {
      std::vector<std::thread> threads;
      for (int i = 0; i < 8; ++i)
        threads.emplace_back(onThread, how == "launches");
      for (std::thread &thread : threads)
        thread.join();
      cudaDeviceSynchronize();
    }
    return 0;
  }
  if (how == "cleared")
    unsetenv("CUDA_INJECTION64_PATH");
  if (how == "visible")
    setenv("CUDA_VISIBLE_DEVICES", "1", 1);
  int status = 0, devices = 0;
  if (how == "fork" && fork() == 0) {
#pragma meter region("child")
    work();
    return 0;
  }
  wait(&status);
  work();
  cudaGetDeviceCount(&devices);
  return status || devices != (how == "visible" ? 1 : 2);
}
