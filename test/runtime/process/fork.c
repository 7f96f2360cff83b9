// A forked child reports only its own regions, in its own files, as part of its parent's run. A
// child that enters none, or that runs another program, leaves nothing.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc %s -o program
// RUN: env PRAGMETER_OUTPUT=profiles PRAGMETER_REPORT=report.txt ./program
// RUN: ls -A profiles | count 2
// RUN: %rows --show=calls --report profiles | FileCheck %s --implicit-check-not=stop
// RUN: FileCheck %s --check-prefix=PARENT --implicit-check-not=child < report.txt
// RUN: cat report.txt.* | FileCheck %s --check-prefix=CHILD --implicit-check-not=before
// CHECK-DAG: {{^}}before calls=1
// CHECK-DAG: {{^}}around calls=3
// CHECK-DAG: {{^}}child calls=1
// CHECK: ranks=1 complete=true
// PARENT: {{^}}before
// CHILD: forked child
// CHILD: {{^}}child
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma meter region("around")
static int forkAndWait(void) {
  int status = 0;
  pid_t child = fork();
  if (child && (waitpid(child, &status, 0) != child || status))
    abort();
  return child;
}

int main(void) {
#pragma meter region("before")
  if (system("true"))
    return 1;
  if (!forkAndWait())
#pragma meter region("child")
    return 0;
  if (!forkAndWait())
    return 0;
  if (!forkAndWait())
    return execlp("true", "true", (char *)NULL);
}
