// Code between a coroutine's suspensions can be measured.
// RUN: %cxx -std=c++20 -O0 %s -o %t && %rows %t | FileCheck %s
// RUN: %cxx -std=c++20 -O2 %s -o %t && %rows %t | FileCheck %s
#include "Inputs/task.h"

Task steps() {
  for (int step = 0; step < 3; step++) {
#pragma meter region("step") flops(step)
    for (int i = 0; i < 2; i++)
      if (step == 2)
        co_return;
    co_await std::suspend_always{};
  }
}

int main() {
  for (Task task = steps(); !task.handle.done();)
    task.handle.resume();
}
// CHECK: step calls=3 iterations=5
