// A child may end what its parent began. A team's workers are inside their master's region.
// RUN: %cc -O2 -fopenmp %s -o %t && %check 'row("parent").calls == 2' 'row("child").calls == 1' \
// RUN:   'len(row("team").by_thread) == 3' 'row("team").calls == 1' 'row("team/share").calls == 3' \
// RUN:   'row("team/task").calls == 20' 'not any("ignored" in n or "open" in n for n in report.notes)' \
// RUN:   'len(report.regions) == 5' -- %t
#include <pragmeter/pragmeter.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
  pragmeter_begin("parent");
  pragmeter_begin("parent");
  const pid_t child = fork();
  pragmeter_end();
  if (child == 0) {
    pragmeter_begin("child");
    pragmeter_end();
    pragmeter_end();
    return 0;
  }
  pragmeter_end();
  wait(NULL);

  pragmeter_begin("team");
#pragma omp parallel num_threads(3)
  {
    pragmeter_begin("share");
    pragmeter_end();
#pragma omp single
    for (int i = 0; i < 20; i++) {
#pragma omp task
      {
        pragmeter_begin("task");
        pragmeter_end();
      }
    }
  }
  pragmeter_end();
  return 0;
}
