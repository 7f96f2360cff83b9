// A library, the program's own loop, sleep and page faults are told apart.
// REQUIRES: sampling
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: gcc -O1 -shared -fPIC -DNAME=in_library %S/Inputs/library.c -o libwork.so
// RUN: %cc -O1 -g %s -o shares ./libwork.so
// RUN: env PRAGMETER_HOTSPOTS=1000 PRAGMETER_OUTPUT=out ./shares 2>&1 | FileCheck %s
// RUN: %check 'abs(share(row("all/mixed"), function="in_library", module="libwork.so") - 0.7) < 0.07' \
// RUN:   'abs(share(row("all/mixed"), function="own", inlined="inner", line=27) - 0.3) < 0.07' \
// RUN:   'abs(share(row("all/mixed")) - 1) < 1e-9' \
// RUN:   '0.3 <= row("all/sleep").blocked_seconds <= row("all/sleep").seconds' \
// RUN:   'row("all/sleep").samples == [] and row("all/mixed").blocked_seconds < 0.05' \
// RUN:   '270e6 < row("all/grow").grown_bytes < 330e6 and row("all/mixed").grown_bytes < 10e6' \
// RUN:   'row("all/churn").grown_bytes < 10e6' \
// RUN:   'row("all/calls").grown_bytes < 10e6 and 380e6 < row("all").grown_bytes < 420e6' \
// RUN:   'row("all/calls").system_seconds > 0.15' \
// RUN:   'row("all").blocked_seconds >= row("all/sleep").blocked_seconds' \
// RUN:   '400e6 < report.summary.peak_bytes < 440e6 and report.summary.bytes_read > 100e6' \
// RUN:   -- --report out
// RUN: pragmeter report --format=folded out | FileCheck %s --check-prefix=FLAME
// RUN: pragmeter report --explain out | FileCheck %s --check-prefix=WHY
#include "Inputs/spin.h"
#include "Inputs/watched.h"
#include <fcntl.h>
#include <sys/mman.h>

void in_library(double seconds);
__attribute__((always_inline)) static inline void inner(void) { SPIN(0.03); }
__attribute__((noinline)) void own(void) { inner(); }

static char *fresh(size_t bytes) {
  return mmap(0, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int main(void) {
  awaitRing();
  const int zero = open("/dev/zero", O_RDONLY);
#pragma meter region("all")
  {
#pragma meter region("mixed")
    for (int i = 0; i < 8; i++)
      in_library(0.07), own();
#pragma meter region("sleep")
    usleep(300000);
    char *kept = fresh(400000000), *brief = fresh(50000000);
#pragma meter region("grow")
    for (size_t at = 0; at < 300000000; at += 4096)
      kept[at] = 1;
#pragma meter region("read")
    for (size_t at = 300000000; at < 400000000;)
      at += read(zero, kept + at, 400000000 - at);
#pragma meter region("calls")
    for (const double end = cpuSeconds() + 0.3; cpuSeconds() < end;)
      (void)!read(zero, kept, 1000000);
    munmap(kept, 400000000);
#pragma meter region("churn")
    for (size_t at = 0; at < 50000000; at += 4096)
      brief[at] = 1;
  }
}
// CHECK:      Inside Self
// CHECK:      mixed {{.*}} samples
// CHECK-NEXT:   in_library {{.*}} libwork.so
// CHECK-NEXT:   own {{.*}} shares
// CHECK-NEXT:     inner (inlined)
// CHECK-NEXT:       shares.c:27
// CHECK:      System {{.*}} Blocked No CPU Kernel Grown
// CHECK:      Used: 4{{..}} MB of memory; read {{.*}}, wrote 0 B
// CHECK-NEXT: Built: {{.*}} -O1 {{.*}}-g

// FLAME-DAG: all;mixed;in_library {{[0-9]+$}}
// FLAME-DAG: all;mixed;own;inner {{[0-9]+$}}
// FLAME-DAG: all;sleep;[blocked] {{[0-9]+$}}
// FLAME-DAG: all;calls;[kernel] {{[0-9]+$}}

// WHY-DAG: Try: call in_library less
