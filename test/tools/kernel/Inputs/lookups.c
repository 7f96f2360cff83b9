// Exits with 0 if dlsym answers as it would with no library preloaded.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>

#ifdef LIBRARY
int rand(void) { return 4; }
// With the scope of a preloaded library that comes before this one, it would find this very rand.
int findsTheNext(void) { return dlsym(RTLD_NEXT, "rand") != dlsym(RTLD_DEFAULT, "rand"); }
#else
int findsTheNext(void);
int main(void) {
  return !findsTheNext() || dlsym(RTLD_DEFAULT, "nvrtcCompileProgram") || !dlerror() ||
         !dlsym(RTLD_DEFAULT, "puts") || dlerror();
}
#endif
