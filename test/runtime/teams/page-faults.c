// A region in serial code counts each thread of a library's team: exactly its own page faults.
// REQUIRES: perf-events
// DEFINE: %{exact} = env PRAGMETER_EVENTS=perf::PAGE-FAULTS %check \
// DEFINE:   'sorted(count(t, "perf::PAGE-FAULTS") for t in row("serial").by_thread) == [2000, 4000, 6000]' \
// DEFINE:   'count(row("serial"), "perf::PAGE-FAULTS") == 12000' 'row("serial").calls == 2' -- %t
// RUN: %with_libomp && %{exact}
// RUN: %with_libgomp && %{exact}
//
// The same when the program names libgomp before Pragmeter's libraries.
// RUN: gcc -O1 -fopenmp -c %S/Inputs/library.c -o %t.o && %cc -O1 %s %t.o -lgomp -o %t && %{exact}
// And for gcc's code on libomp, where the team must not be counted twice.
// RUN: %clang -O1 -fopenmp %s %t.o -o %t && %{exact}
#include "../../support/fresh-pages.h"
#include "Inputs/library.h"

static void share(int thread) { touchFreshPages(1000 * (thread + 1)); }

int main(void) {
  for (int round = 0; round < 7; round++) {
#pragma meter region("serial") skip(5)
    inTeam(3, share);
  }
}
