// The report never goes to a descriptor that has become something else.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: %t reuse 2> %t.err && FileCheck %s < %t.err && cat a b c | count 0
// RUN: (ulimit -f 100; %t reuse) && cat a b c | count 0
// CHECK: work{{[ *]+}}1

// Nothing of ours holds a pipe that the program has closed: it waits here for its reader to end.
// RUN: %t close 2>&1 | (cat; touch ended)
// RUN: rm ended && env PRAGMETER_REPORT=stdout %t close 2>&1 | (cat; touch ended)

// A report may go to one of the program's own descriptors.
// RUN: env PRAGMETER_REPORT=/dev/fd/7 %t keep 7> %t.seven && FileCheck %s < %t.seven
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
#pragma meter region("work")
  for (int descriptor = 0; descriptor < 64 && strcmp(argv[1], "keep"); descriptor++)
    close(descriptor);
  if (!strcmp(argv[1], "reuse"))
    return creat("a", 0600) != 0 || creat("b", 0600) != 1 || creat("c", 0600) != 2;
  for (int tries = 0; !strcmp(argv[1], "close") && access("ended", F_OK); tries++, usleep(10000))
    if (tries == 3000)
      return 1;
}
