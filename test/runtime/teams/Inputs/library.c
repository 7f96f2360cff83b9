#include "library.h"

#include <assert.h>
#include <omp.h>
#include <unistd.h>

void inTeam(int threads, Share *share) {
  if (!omp_in_parallel())
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(threads)
  {
    assert(omp_get_num_threads() == threads);
    share(omp_get_thread_num());
  }
}

void aroundBarrier(int threads, enum Barrier kind, Share *first, Share *second) {
#pragma omp parallel num_threads(threads)
  {
    int copied = 0;
    assert(omp_get_num_threads() == threads);
    first(omp_get_thread_num());
    if (kind == Explicit) {
#pragma omp barrier
    } else if (kind == AfterLoop) {
#pragma omp for schedule(dynamic)
      for (int i = 0; i < 4; i++)
        copied++;
    } else if (kind == AfterSections) {
#pragma omp sections
      {
        copied++;
      }
    } else {
#pragma omp single copyprivate(copied)
      copied = 1;
    }
    second(omp_get_thread_num());
  }
}

void inTasks(int threads, int tasks, Share *task) {
  _Atomic int left = tasks;
#pragma omp parallel num_threads(threads)
#pragma omp master
  {
    assert(omp_get_num_threads() == threads);
    for (int i = 0; i < tasks; i++) {
#pragma omp task shared(left)
      {
        task(omp_get_thread_num());
        left--;
      }
    }
    while (left)
      usleep(1000);
  }
}

int inEveryConstruct(Share *body) {
  _Atomic int sum = 0;
  int reduced = 0;
  omp_set_num_threads(3);
#pragma omp parallel for schedule(dynamic, 2)
  for (int i = 0; i < 12; i++)
    body(sum++);
#pragma omp parallel for schedule(monotonic : guided)
  for (int i = 0; i < 12; i++)
    body(sum++);
#pragma omp parallel for schedule(runtime)
  for (int i = 0; i < 12; i++)
    body(sum++);
#pragma omp parallel sections
  {
    for (int i = 0; i < 6; i++)
      body(sum++);
#pragma omp section
    for (int i = 0; i < 6; i++)
      body(sum++);
  }
#pragma omp parallel reduction(task, + : reduced)
  for (int i = 0; i < 4; i++) {
#pragma omp task in_reduction(+ : reduced)
    body(reduced++);
  }
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskloop grainsize(1)
    for (int i = 0; i < 12; i++)
      body(sum++);
    for (int i = 0; i < 12; i++) {
#pragma omp task depend(inout : sum) firstprivate(i)
      body(sum++ + i);
    }
#pragma omp taskwait
  }
  return sum + reduced;
}
