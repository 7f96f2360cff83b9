// Teams of any runtime that does not report them leave null figures and a note, never the master's alone.
// DEFINE: %{run} = env PRAGMETER_EVENTS=os %rows --show=wait_seconds,counters.perf::PAGE-FAULTS %t
// CHECK: serial wait_seconds=null counters.perf::PAGE-FAULTS=null
// CHECK: note: OpenMP teams went unseen{{.*}}: [[WHY]]
// RUN: rm -rf %t.d && mkdir %t.d
//
// A runtime is known by what it defines, whatever its name; and a vendor's by its name too.
// RUN: gcc -DRUNTIME -Dlandmark=omp_get_thread_num -shared -fPIC %s -o %t.d/libunheard.so
// RUN: %cc %s %t.d/libunheard.so -o %t && %{run} | FileCheck %s -DWHY='this OpenMP runtime does not report'
// RUN: gcc -DRUNTIME -shared -fPIC %s -o %t.d/libnvomp.so
// RUN: %cc %s %t.d/libnvomp.so -o %t && %{run} | FileCheck %s -DWHY='this OpenMP runtime does not report'
//
// A library that merely starts a thread is no OpenMP runtime.
// RUN: gcc -DRUNTIME -shared -fPIC %s -o %t.d/libplain.so
// RUN: %cc %s %t.d/libplain.so -o %t && %{run} | FileCheck %s --check-prefix=PLAIN --implicit-check-not=unseen
// PLAIN: serial wait_seconds=0 counters.perf::PAGE-FAULTS={{[0-9]+}}
//
// RUN: gcc -DOLD_GCC -shared -fPIC %s -lgomp -o %t.d/libold.so
// RUN: %cc %s %t.d/libold.so -o %t && %{run} | FileCheck %s -DWHY='some code starts teams as gcc did before 4.9'
//
// RUN: gcc -fopenmp -shared -fPIC %S/Inputs/library.c -o %t.d/libdeep.so
// RUN: %cc '-DDEEP="%t.d/libdeep.so"' %s -o %t && %{run} | FileCheck %s -DWHY='a library calls libgomp directly'
#include "Inputs/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#if defined(RUNTIME)
int landmark(void) { return 0; }

static void *serve(void *unused) { return pause(), unused; }

void inTeam(int threads, Share *share) {
  pthread_t worker;
  pthread_create(&worker, NULL, serve, NULL);
  share(0);
}
#elif defined(OLD_GCC)
void GOMP_parallel_start(void (*body)(void *), void *data, unsigned threads);
void GOMP_parallel_end(void);

static void body(void *share) { ((Share *)share)(0); }

void inTeam(int threads, Share *share) {
  GOMP_parallel_start(body, share, threads);
  body(share);
  GOMP_parallel_end();
}
#else
static void nothing(int thread) {}

int main(void) {
#ifdef DEEP
  void (*inTeam)(int, Share *) = dlsym(dlopen(DEEP, RTLD_LAZY | RTLD_DEEPBIND), "inTeam");
#endif
#pragma meter region("serial")
  inTeam(2, nothing);
  return 0;
}
#endif
