/* usage: probe-cupti LIBCUPTI LIBCUDA
 * Starts that CUPTI, and is ended by a signal if it crashes or hangs. LIBCUDA may be empty. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

static void *askVersion(void *library) {
  int (*getVersion)(uint32_t *) = dlsym(library, "cuptiGetVersion");
  uint32_t version = 0;
  if (getVersion)
    getVersion(&version);
  return NULL;
}

int main(int count, char **arguments) {
  if (count != 3)
    return 2;
  prctl(PR_SET_DUMPABLE, 0); /* The crash is expected, and needs no core file. */
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  signal(SIGALRM, SIG_DFL);
  alarm(60);
  unsetenv("CUDA_INJECTION64_PATH");
  if (*arguments[2])
    dlopen(arguments[2], RTLD_NOW);
  void *library = dlopen(arguments[1], RTLD_NOW);

  /* The main thread's stack may be unlimited, and endless recursion would then take all memory. */
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 2 << 20);
  pthread_t thread;
  if (library && pthread_create(&thread, &attributes, askVersion, library) == 0)
    pthread_join(thread, NULL);
  _exit(0);
}
