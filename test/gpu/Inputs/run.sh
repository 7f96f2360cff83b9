#!/usr/bin/env bash
# Builds Pragmeter's runtime and runs its GPU tests, with nvcc and a g++ of release 12 or later.
# The reports and profiles stay in ./out.
#
# usage: ./run.sh [TEST...]
#   CXXFLAGS    for the runtime (default -O2)
#   NVCCFLAGS   for the tests (default -arch=native)
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
read -ra cxxflags <<<"${CXXFLAGS:--O2}"
read -ra nvccflags <<<"${NVCCFLAGS:--arch=native}"

fail() {
  echo "run.sh: $*" >&2
  exit 2
}

# Prints the directory of the first of these files that exists.
directory_of() {
  local file
  for file; do
    [[ ! -e $file ]] || { dirname "$file" && return; }
  done
  fail "found no $1; set CUDA_HOME to a toolkit of CUDA 12.6 or later, with CUPTI"
}

build_runtime() {
  local cuda cuda_headers cupti_headers cupti source
  cuda=${CUDA_HOME:-$(dirname "$(readlink -f "$(command -v nvcc)")")/..}
  cuda_headers=$(directory_of "$cuda"/{.,targets/*}/include/cuda.h)
  cupti_headers=$(directory_of "$cuda"/{.,targets/*,extras/CUPTI}/include/cupti_range_profiler.h)
  cupti=$(directory_of "$cuda"/{lib64,targets/*/lib,extras/CUPTI/lib64}/libcupti.so)
  local compile=(g++ -std=c++20 "${cxxflags[@]}" -fPIC -fvisibility=hidden -D__PRAGMETER__=1
    -DFMT_HEADER_ONLY "-DPRAGMETER_CUPTI_DIRECTORY=\"$cupti\"" -I../src -I../src/runtime/include
    -isystem ../include -idirafter "$cuda_headers" -idirafter "$cupti_headers")
  printf '#include <%s>\n' algorithm atomic fmt/format.h map memory optional span vector >common.h
  "${compile[@]}" common.h
  while read -r source; do echo "../src/$source -o ${source//\//-}.o"; done <../sources |
    xargs -L 1 -P "$(nproc)" "${compile[@]}" -include common.h -c
  g++ -shared ./*.cpp.o -pthread -ldl -Wl,-z,nodelete,-z,defs -o libpragmeter.so
  rm ./*.cpp.o common.h*
}

run_test() {
  local name=$1 flags
  read -ra flags <"../tests/$name.flags"
  nvcc "${nvccflags[@]}" -I../tests "../tests/$name.cu" "${flags[@]}" -o "$name" \
    -L. -lpragmeter -Xlinker -rpath -Xlinker "$PWD" &&
    ../tests/Inputs/expect.sh "../tests/$name.test" "./$name"
}

for program in nvcc g++; do
  command -v $program >/dev/null || fail "$program is not on the PATH"
done
names=("$@")
(($#)) || mapfile -t names < <(basename -s .test tests/*.test)
for name in "${names[@]}"; do
  [[ -f tests/$name.test ]] || fail "there is no test '$name'; they are in tests/*.test"
done

mkdir -p out
cd out
[[ -f libpragmeter.so ]] || build_runtime
failures=0
for name in "${names[@]}"; do
  if run_test "$name" >"$name.log" 2>&1; then
    echo "PASS: $name"
  else
    echo "FAIL: $name"
    sed 's/^/  /' "$name.log"
    failures=$((failures + 1))
  fi
done
echo "$((${#names[@]} - failures)) passed, $failures failed"
((failures == 0))
