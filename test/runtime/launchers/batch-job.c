// Slurm kills a job's keeper with it, so in a batch job a profile is kept in place all along. A
// normal end removes it.
// RUN: %cc %s -o %t && rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: env SLURM_CPUS_ON_NODE=1 PRAGMETER_FLUSH=0.02 %t wait 2>&1 | cat && ls -A | count 0
//
// Where Slurm confines a job by binding alone, the host's other cores are not the job's.
// RUN: env SLURM_CPUS_ON_NODE=1 PRAGMETER_OUTPUT=bound \
// RUN:   taskset -c $(sed -nE 's/Cpus_allowed_list:\s*([0-9]+).*/\1/p' /proc/self/status) %t
// RUN: python3 -c 'import json, sys; usage = json.load(open(sys.argv[1]))["usage"]; \
// RUN:   assert usage["batch"], usage; \
// RUN:   assert usage["allocated_cpus"].isdigit() or len(set(usage["cores"])) == 1, usage' bound/*
#include <glob.h>
#include <time.h>
#include <unistd.h>

#pragma meter region
int main(int argc, char **argv) {
  glob_t saved;
  for (int tries = 0; argc > 1 && glob("pragmeter-*/*.json", 0, NULL, &saved); usleep(10000))
    if (++tries == 3000)
      return 1;
  while (argc == 1 && clock() < CLOCKS_PER_SEC / 5)
    ;
}
