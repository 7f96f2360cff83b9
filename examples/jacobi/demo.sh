#!/usr/bin/env bash
# Builds jacobi.c with the one flag, and measures 2 ranks of 2 threads.
# usage: demo.sh BUILD-DIR [POINTS-PER-SIDE]
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/jacobi.c
PATH=$(cd "$1" && pwd)/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$source" "$scratch"
cd "$scratch"

show() {
  echo "\$ $*"
  "$@"
}

export OMPI_CC=${OMPI_CC:-clang-22}
# Four threads must get on together on any machine, even one with fewer cores, or in a container.
export OMP_WAIT_POLICY=passive OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_hwloc_base_binding_policy=none
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm=isolated

show mpicc "$(pragmeter flags)" -O2 -fopenmp jacobi.c -o jacobi -lm
show env OMP_NUM_THREADS=2 PRAGMETER_EVENTS=cpi,os pragmeter run -- mpirun -n 2 ./jacobi "${@:2}"
