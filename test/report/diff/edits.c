// Real builds, before and after an edit that moves lines and puts a new loop before the others.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: pragmeter-cc --work clang -O1 %s -o a && pragmeter run -o old ./a
// RUN: (echo; echo; cat %s) > edits.c
// RUN: pragmeter-cc --work clang -O1 edits.c -o b && pragmeter run -o moved ./b
// RUN: pragmeter report --format=stable old > old.txt && FileCheck %s --check-prefix=STABLE < old.txt
// RUN: pragmeter report --format=stable moved | cmp - old.txt
// RUN: %exits 0 diff old moved --fail-if appeared --fail-if vanished --fail-if 'flops!=+0'
// STABLE:      main: loop at edits.c #1: calls=1 iterations=10 flops=10 bytes=160
// STABLE-NEXT: main: loop at edits.c #1/step: calls=10 iterations=- flops=10 bytes=160
// STABLE-NEXT: main: loop at edits.c #2: calls=1 iterations=20
// STABLE:      print: calls=1 iterations=- flops>=0

// RUN: pragmeter-cc --work clang -O1 -DEDITED edits.c -o c && pragmeter run -o new ./c
// RUN: %exits 0 diff old new --fail-if 'iterations<-0' --fail-if 'iterations>+5' --fail-if 'flops>+10' | FileCheck %s
// CHECK:     Appeared
// CHECK:     main: loop at edits.c #1  1
// CHECK-NOT: Vanished
// CHECK:     note: unnamed regions came or went
// CHECK:     pass: flops>+10 ({{.*}} 1 of them by lower bounds

// The new loop has nothing around it that would show its work.
// RUN: %exits 2 diff old new --fail-if 'flops>+1%%' | grep 'it appeared, and no judged region'
// RUN: %exits 2 diff old new --fail-if 'iterations>+1%%' | grep 'it appeared, and no judged region'

// Over all its call paths, the function is called more.
// RUN: %exits 1 diff old new --flat --fail-if 'calls>+0 in step' | grep 'step: 30 -> 35'

// Work that moves into uncounted code has not gone away.
// RUN: pragmeter-cc --work clang -O1 -DHIDDEN edits.c -o d && pragmeter run -o hidden ./d
// RUN: %exits 2 diff old hidden --fail-if 'flops>+1%% in step' | grep 'only a lower bound in NEW'
// RUN: pragmeter report hidden --format=csv --metric 'x=2*flops' --columns=flops,x | grep ',step,.*,10,,,flops$'
#include <stdio.h>

volatile double sum;

#pragma meter region
void step(void) {
  sum += 1;
#ifdef HIDDEN
  fflush(stdout);
#endif
}

int main(void) {
#ifdef EDITED
#pragma meter region
  for (int i = 0; i < 5; i++)
    step();
#endif
#pragma meter region
  for (int i = 0; i < 10; i++)
    step();
#pragma meter region
  for (int i = 0; i < 20; i++)
    step();
#pragma meter region("print")
  printf("%f\n", sum);
}
