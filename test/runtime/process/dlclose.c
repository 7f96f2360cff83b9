// An unloaded library's names and data are still reported, in one row however often it is loaded.
// The program itself need not be measured.
// RUN: %cc -DLIBRARY -shared -fPIC %s -o %t.so
// RUN: %cc -pthread %s -o %t && %rows %t %t.so | FileCheck %s --check-prefix=MEASURED
// RUN: gcc -pthread %s -o %t && %rows %t %t.so | FileCheck %s --check-prefix=PLAIN
// MEASURED: {{^}}host/plugin calls=3
// PLAIN: {{^}}plugin calls=3
// PLAIN: complete=true
#ifdef LIBRARY
#pragma meter region
void plugin(void) {}
#else
#include <dlfcn.h>
#include <pthread.h>

#pragma meter region
static void *host(void *path) {
  void *library = dlopen(path, RTLD_NOW);
  ((void (*)(void))dlsym(library, "plugin"))();
  dlclose(library);
  return 0;
}

int main(int argc, char **argv) {
  pthread_t thread;
  pthread_create(&thread, 0, host, argv[1]);
  pthread_join(thread, 0);
  host(argv[1]);
  host(argv[1]);
}
#endif
