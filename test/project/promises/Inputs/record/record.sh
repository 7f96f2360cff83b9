#!/bin/bash
# record.sh BUILD RUN...: records these runs into test/project/promises/stored with that build, and writes
# what its report says of them. It needs PAPI, Open MPI, LLVM's offload and the CUDA toolkit.
# DOUBLES names the build whose test doubles to use, if that is another.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
tests=$(realpath "$here/../../../..")
stored=$(realpath "$here/../../stored")
doubles=$(realpath "${DOUBLES:-$1}")/test
PATH=$(realpath "$1")/bin:$PATH
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$here"/*.c* "$here"/*.f90 "$scratch"
cd "$scratch"
export PRAGMETER_REPORT=off XDG_CACHE_HOME=$scratch OMP_WAIT_POLICY=passive

processes() {
  pragmeter-cc --auto=functions clang-22 -O1 processes.c -o program
  ./program
  # A pool comes after 1,024 threads. All but two of those are cut out, to keep the file small.
  perl -0pi -e 's/\{"number":([3-9]|\d\d+),"pooled":0,.*?\]\]\},\n//gs' out/*
}

events() {
  pragmeter-cc clang-22 -O1 events.c -lsde -o program
  for rank in 0 1; do
    PMI_RANK=$rank PMI_SIZE=2 PRAGMETER_EVENTS=sde:::T::energy@node,sde:::T::items,sde:::T::level ./program
  done
}

turns() {
  pragmeter-cc clang-22 -O1 -pthread turns.c -o program
  ./program
}

samples() {
  pragmeter-cc gcc -O1 -g -fopenmp samples.c -lm -o program
  ./program
}

loops() {
  pragmeter-cc --work gfortran -O2 -g loops.f90 -o program
  ./program
}

messages() {
  pragmeter-cc mpicc -O1 messages.c -o program
  PRAGMETER_TRACE=1 PRAGMETER_HOTSPOTS=off mpirun --allow-run-as-root --oversubscribe --mca plm isolated \
    --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo -n 2 ./program
}

offload() {
  pragmeter-cc clang-22 -O1 -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu offload.c -o program
  OMP_TARGET_OFFLOAD=MANDATORY ./program
}

with_doubles() {
  pragmeter-cc clang++-22 --cuda-gpu-arch=sm_80 -Wno-unknown-cuda-version -I"$tests/doubles/cuda" \
    "$1" -L"$doubles/doubles/cuda" -lcudadoubles -Wl,-rpath,"$doubles/doubles/cuda" -o program
}

graphs() {
  with_doubles graphs.cu
  ./program
}

cuda() {
  with_doubles cuda.cu
  PRAGMETER_TRACE=1 PRAGMETER_GPU_METRICS=sol CUDA_DOUBLE=jit=500000,passes=2 ./program
}

for run; do
  if [ -e "$stored/$run" ]; then
    echo "record.sh: $stored/$run is there already; a stored run stays, so add another" >&2
    exit 2
  fi
  PRAGMETER_OUTPUT=out PRAGMETER_RUN_ID=$run "$run"
  mkdir "$stored/$run"
  number=0
  for file in out/*.pragmeter.json; do
    number=$((number + 1))
    sed -e "s/\"host\":\"[^\"]*\"/\"host\":\"node0\"/" -e "s|$scratch/||g" \
      -e 's/"machine":"[^"]* x /"machine":"Example CPU x /' \
      -e 's/"processor":"[^"]* x /"processor":"Example CPU x /' "$file" \
      > "$stored/$run/$number.pragmeter.json"
  done
  rm -r out
  python3 "$here/../profiles.py" expect "$stored/$run"
done
