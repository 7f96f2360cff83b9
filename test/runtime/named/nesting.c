// Named regions nest with directives, and a name is read when its region begins.
// RUN: %cc -O2 %s -o %t -pthread
// RUN: %rows --show=calls %t \
// RUN:   | grep -v 'distorts\|took turns' | FileCheck %s --match-full-lines
// RUN: env PRAGMETER_CLOCK=system %rows --show=calls %t \
// RUN:   | grep -v 'distorts\|took turns' | FileCheck %s --match-full-lines
// CHECK:      outer calls=1
// CHECK-NEXT: outer/step calls=30
// CHECK-NEXT: outer/step/inner calls=30
// CHECK-NEXT: outer/step/inner/level 0 calls=10
// CHECK-NEXT: outer/step/inner/level 1 calls=10
// CHECK-NEXT: outer/step/inner/level 2 calls=10
// CHECK-NEXT: even calls=50001
// CHECK-NEXT: even/odd calls=50000
// CHECK-NEXT: warm calls=1
// CHECK-NEXT: warm/measured calls=1
// CHECK-NEXT: on a thread calls=4000
// CHECK-NEXT: ranks=1 complete=true

// The end of a region that a filter leaves out closes no other.
// RUN: printf 'exclude name level*\n' > %t.filter
// RUN: env PRAGMETER_FILTER=%t.filter %rows --show=calls %t | FileCheck %s --check-prefix=FILTERED
// FILTERED:      outer/step/inner calls=30
// FILTERED-NEXT: even calls=50001
// FILTERED-NOT:  ignored

// RUN: env PRAGMETER=off %t 2>&1 | count 0
// RUN: gcc -Wall -Wextra -Werror -Wno-unknown-pragmas -Wno-comment -I%build/include %s \
// RUN:   -o %t.plain -pthread
// RUN: %t.plain 2>&1 | count 0
#include <errno.h>
#include <pragmeter/pragmeter.h>
#include <pthread.h>
#include <stdio.h>

static void *work(void *unused) {
  for (int i = 0; i < 1000; i++) {
    pragmeter_begin("on a thread");
    pragmeter_end();
  }
  return unused;
}

int main(void) {
  errno = EDOM;
#pragma meter region("outer")
  for (int i = 0; i < 30; i++) {
    pragmeter_begin("step");
#pragma meter region("inner")
    {
      char name[16];
      sprintf(name, "level %d", i % 3);
      pragmeter_begin(name);
      name[0] = 'x';
      pragmeter_end();
    }
    pragmeter_end();
  }

  // Recursion, far deeper than regions may nest.
  for (int depth = 0; depth < 100001; depth++)
    pragmeter_begin(depth % 2 ? "odd" : "even");
  for (int depth = 0; depth < 100001; depth++)
    pragmeter_end();

  for (int i = 0; i < 3; i++) {
#pragma meter region("warm") skip(2)
    {
      pragmeter_begin("measured");
      pragmeter_end();
    }
  }
  if (errno != EDOM)
    return 1;

  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
  return 0;
}
