// The library loads its other parts only when it needs them, and none from another build. With no
// keeper and no report.so, the program still lists its regions and keeps its profile.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir -p %t.d/lib/pragmeter && cd %t.d
// RUN: env LD_DEBUG=files %t 2>&1 | FileCheck %s --check-prefix=FULL --implicit-check-not='dynamically loaded'
// FULL: work{{[ *]+}}2

// RUN: cp %build/lib/libpragmeter.so.1 lib && export alone=LD_PRELOAD=%t.d/lib/libpragmeter.so.1
// RUN: env $alone %t 2>&1 | FileCheck %s --check-prefix=BARE -DWHY='report.so: cannot open'
// RUN: pragmeter report pragmeter-* | FileCheck %s --check-prefix=FULL && rm -r pragmeter-*
// BARE:      Calls Self Region
// BARE-NEXT: 2 {{[0-9.]+ m?s}} work
// BARE-NEXT: the full report cannot be made ({{.*}}[[WHY]]{{.*}}); the profile is kept: pragmeter report

// RUN: env $alone PRAGMETER_OUTPUT=off %t 2>&1 | not grep 'is kept' && ls | count 1

// A program that has no keeper from the start may lose report.so later.
// RUN: cp %build/lib/pragmeter/{keeper,report.so} lib/pragmeter
// RUN: (ulimit -f 100; env $alone %t lib/pragmeter/report.so) 2>&1 | FileCheck %s --check-prefix=FULL

// RUN: cp %build/lib/pragmeter/report.so lib/pragmeter
// RUN: python3 %S/Inputs/other_build.py lib/libpragmeter.so.1 %build/runtime/generated/BuildId.cpp
// RUN: env $alone %t 2>&1 | FileCheck %s --check-prefix=BARE -DWHY='report.so is of another build'
#include <unistd.h>

#pragma meter region
static void work(void) { usleep(1000); }

int main(int argc, char **argv) {
  work();
  work();
  return argc > 1 && unlink(argv[1]) != 0;
}
