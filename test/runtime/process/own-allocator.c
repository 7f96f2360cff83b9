// The program's allocator may hold regions, even under its lock. The runtime neither deadlocks in
// it nor adds calls to it.
// RUN: %cc -O0 -fno-builtin -pthread %s -o %t && %rows %t | FileCheck %s
// RUN: env PRAGMETER_FLUSH=0.001 %t 2>&1 | FileCheck %s --check-prefix=TABLE
// CHECK: {{^}}allocate calls=5
// TABLE: {{^}}allocate {{(\* )?}}5{{ }}
#include <pthread.h>
#include <stddef.h>

void *__libc_malloc(size_t);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void *malloc(size_t bytes) {
  pthread_mutex_lock(&lock);
#pragma meter region("allocate")
  void *memory = __libc_malloc(bytes);
  pthread_mutex_unlock(&lock);
  return memory;
}

int main(void) {
  for (int i = 0; i < 5; i++)
    if (!malloc(8))
      return 1;
}
