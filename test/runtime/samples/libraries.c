// Libraries keep their names when they are stripped, unloaded, deleted, or take another's address.
// REQUIRES: sampling
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for name in first second deleted; do \
// RUN:   gcc -O1 -s -shared -fPIC -DNAME=$name %S/Inputs/library.c -o $name.so || exit; done
// RUN: %cc -O1 %s -o libraries -ldl -pthread
// RUN: env PRAGMETER_HOTSPOTS=1000 %check \
// RUN:   'abs(share(row("swapped"), function="first", module="first.so") - 0.5) < 0.15' \
// RUN:   'abs(share(row("swapped"), function="second", module="second.so") - 0.5) < 0.15' \
// RUN:   'share(row("deleted"), module="deleted.so") > 0.8' \
// RUN:   'share(row("local"), function=None, module="first.so") > 0.8' \
// RUN:   'share(row("overwritten"), function="second") < 0.7' \
// RUN:   'share(row("overwritten"), module="copy.so") > 0.8' \
// RUN:   'report.samples_outside_regions[0].function == "helper"' -- ./libraries
#include "Inputs/spin.h"
#include "Inputs/watched.h"
#include <dlfcn.h>
#include <pthread.h>

static void call(const char *file, const char *name, double seconds, int deletes) {
  void *library = dlopen(file, RTLD_NOW);
  if (deletes)
    unlink(file);
  ((void (*)(double))dlsym(library, name))(seconds);
  dlclose(library);
}

void *helper(void *unused) {
  SPIN(0.5);
  return unused;
}

int main(void) {
  awaitRing();
#pragma meter region("swapped")
  for (int i = 0; i < 30; i++)
    call("./first.so", "first", 0.005, 0), call("./second.so", "second", 0.005, 0);
#pragma meter region("deleted")
  call("./deleted.so", "deleted", 0.1, 1);
#pragma meter region("local")
  call("./first.so", "throughLocal", 0.1, 0);
#pragma meter region("overwritten")
  {
    (void)!system("cp first.so copy.so");
    call("./copy.so", "first", 0.4, 0);
    (void)!system("cp second.so copy.so");
    call("./copy.so", "second", 0.4, 0);
  }
  pthread_t thread;
  pthread_create(&thread, 0, helper, 0);
  pthread_join(thread, 0);
}
