// With a launcher's variables, each rank writes a file and only rank 0 prints. No MPI is involved.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc %s -o program
// DEFINE: %{step} = env SLURM_JOB_ID=7 SLURM_STEP_ID=0 SLURM_STEP_NUM_TASKS=3
// RUN: %{step} SLURM_PROCID=0 ./program 2>&1 | FileCheck %s --check-prefix=FIRST
// FIRST: rank 0 of 3
// FIRST: To merge all ranks: pragmeter report {{.*}}/pragmeter-7.0
//
// A measured program that a rank starts is no second copy of that rank.
// RUN: %{step} SLURM_PROCID=1 ./program './program; true' 2>&1 | count 0
// RUN: %check 'report.ranks == 2' 'report.processes == 3' 'not report.complete' \
// RUN:   -- --report pragmeter-7.0
//
// A rank that enters no region is not missing.
// RUN: %{step} SLURM_PROCID=2 ./program idle idle 2>&1 | count 0
// RUN: %check 'report.ranks == 3' report.complete 'row("work").calls == 3' \
// RUN:   -- --report pragmeter-7.0
//
// Hydra's job id is on the command line of its proxy, for which a shell stands in here.
// DEFINE: %{proxy} = env PRAGMETER_OUTPUT=hydra PMI_SIZE=2 sh -c 'PMI_RANK=$0 ./program; true'
// RUN: %{proxy} 0 --control-port node:1 && %{proxy} 0 --control-port node:2
// RUN: %{proxy} 1 --control-port node:2
// RUN: %check 'report.ranks == report.processes == 2' report.complete -- --report hydra
//
// RUN: env PMI_RANK=0 PMI_SIZE=2 ./program 2>&1 | FileCheck %s --check-prefix=NO-ID
// NO-ID: note: the launcher gave no job id
// RUN: env PMI_RANK=1 PMI_SIZE=2 PRAGMETER_RUN_ID='../my run' ./program && ls pragmeter-.._my_run
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc < 3)
#pragma meter region("work")
    return argc == 2 ? system(argv[1]) : 0;
}
