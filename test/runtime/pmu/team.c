// A region around a team counts each worker's share, and nothing of the worker's idling. The master
// also runs the OpenMP runtime's own code, so only a region inside its share has a known length.
// REQUIRES: pmu
//
// What the library and its OpenMP runtime run on a worker, around each share.
// DEFINE: %{openmp} = 100
// DEFINE: %{run} = %cc -O2 -c %s -o %t.o && %link %t.o %t.so -lpragmeter -o %t && %check \
// DEFINE:   'all(retires(t, 10 * 1e5, 10) for t in row("team/share").by_thread)' \
// DEFINE:   'retires(row("team/share"), 3 * 10 * 1e5, 30)' \
// DEFINE:   'all(0 <= count(t, "PAPI_TOT_INS") - 1e6 <= 10 * %{openmp} for t in row("team").by_thread[1:])' \
// DEFINE:   '3e6 <= count(row("team"), "PAPI_TOT_INS") <= 3.1e6' -- %guest %t
// RUN: %libgomp_teams -Wl,-z,now -o %t.so && %{run}
// REDEFINE: %{openmp} = 500
// RUN: %libomp_teams -Wl,-z,now -o %t.so && %{run}
#include "../teams/Inputs/library.h"
#include "spin.h"

static void share(int thread) {
#pragma meter region("share")
  spin(100000);
}

static void nothing(int thread) {}

int main(void) {
  inTeam(3, nothing);
#pragma meter region("team")
  for (int i = 0; i < 10; i++)
    inTeam(3, share);
}
