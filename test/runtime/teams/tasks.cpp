// A deferred task counts under the region that created it, whichever thread runs it and when.
// DEFINE: %{check} = %check 'row("make/heavy").calls == 4 and row("make").calls == 1' \
// DEFINE:   'row("make").seconds >= 0.1 and row("make").max_seconds is None' \
// DEFINE:   'row("collect").calls == 1 and row("copy/copied").calls == 3' \
// DEFINE:   'row("chunks").calls == 1 and row("chunks/chunk").calls == 40' \
// DEFINE:   'row("warm/inside").calls == 2 and row("warm/inside").skipped == 1' \
// DEFINE:   'row("tree").calls == 177 and row("loose/part").calls == 8 and row("plain").calls == 1' \
// DEFINE:   'len(report.regions) == 13' 'not any("stop" in note for note in report.notes)' -- %t
// RUN: %clangxx -O1 -fopenmp %s -o %t && %{check}
// RUN: pragmeter-cc g++ -O1 -fopenmp %s -o %t && %{check}
#include <string>
#include <unistd.h>

#pragma meter region
static int tree(int n) {
  if (n < 2)
    return n;
  int a, b;
#pragma omp task shared(a)
  a = tree(n - 1);
#pragma omp task shared(b)
  b = tree(n - 2);
#pragma omp taskwait
  return a + b;
}

#pragma meter region
static void part() { usleep(100); }
#pragma meter region
static void plain() {}

int main() {
  int sum = 0, chunks = 0;
  size_t letters = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task
    plain();
#pragma meter region("make")
    for (int i = 0; i < 4; i++) {
#pragma omp task
      {
#pragma meter region("heavy")
        usleep(50000);
      }
    }
#pragma meter region("copy")
    for (std::string text = "a"; text.size() < 4; text += 'a') {
#pragma omp task firstprivate(text)
      {
#pragma meter region("copied")
        __atomic_add_fetch(&letters, text.size(), __ATOMIC_RELAXED);
      }
    }
#pragma meter region("chunks")
#pragma omp taskloop num_tasks(4) nogroup
    for (int i = 0; i < 40; i++) {
#pragma meter region("chunk")
      __atomic_add_fetch(&chunks, i, __ATOMIC_RELAXED);
    }
    for (int i = 0; i < 3; i++) {
#pragma meter region("warm") skip(1)
      {
#pragma omp task
        {
#pragma meter region("inside")
          usleep(100);
        }
      }
    }
#pragma meter region("loose")
    for (int i = 0; i < 4; i++) {
#pragma omp task untied
      {
        part();
#pragma omp taskyield
        part();
      }
    }
#pragma meter region("collect")
    {
#pragma omp taskwait
    }
    sum = tree(10);
  }
  return sum != 55 || letters != 6 || chunks != 780;
}
