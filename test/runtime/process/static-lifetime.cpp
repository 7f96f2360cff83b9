// Regions work in static constructors and destructors, exit handlers and thread-local destructors,
// with the shared and the static library.
// RUN: %cxx -pthread %s -o %t && %rows %t | FileCheck %s
// RUN: %cxx -pthread -static %s -o %t && %rows %t | FileCheck %s
// CHECK-DAG: {{^}}early calls=1
// CHECK-DAG: {{^}}constructed calls=2
// CHECK-DAG: {{^}}destroyed calls=2
// CHECK-DAG: {{^}}handler calls=1
// CHECK-DAG: {{^}}late calls=1
// CHECK-NOT: stop
#include <cstdlib>
#include <thread>

struct Object {
#pragma meter region("constructed")
  Object() {}
#pragma meter region("destroyed")
  ~Object() {}
} object;

#pragma meter region
__attribute__((constructor(101))) static void early() {}
#pragma meter region
__attribute__((destructor(102))) static void late() {}
#pragma meter region
static void handler() {}

int main() {
  std::atexit(handler);
  std::thread([] { thread_local Object local; }).join();
}
