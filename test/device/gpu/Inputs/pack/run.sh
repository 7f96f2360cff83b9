#!/usr/bin/env bash
# Builds Pragmeter's runtime and its GPU tests, and runs them one at a time.
set -euo pipefail

usage() {
  cat <<'END'
usage: run.sh [OPTION...] [TEST...]
Needs nvcc with CUPTI, of CUDA 12.6 or later, and g++ 12 or later. Runs all tests if none is named.
  --list         name the tests
  --timeout=S    seconds for each test (60)
  --budget=S     seconds for everything, building included (540); tests left over fail
  --jobs=N       compilers at once (one for each core)
  --logs=FILE    the archive of logs and profiles (pragmeter-gpu-logs.tar.gz)
CUDA_HOME chooses the toolkit, CXXFLAGS are the runtime's (-O2), and NVCCFLAGS the tests'.
The exit status is 0 if tests passed and none failed, 2 if none could start, and otherwise 1.
END
}

pack=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
out=$pack/out
timeout=60 budget=540 jobs=$(nproc) logs=$PWD/pragmeter-gpu-logs.tar.gz
names=() features=(gpu) group='' started=''
declare -A tally=([PASS]=0 [FAIL]=0 [SKIP]=0)
declare -A remedies=(
  [ncu]="Nsight Compute's ncu on the PATH"
  [cublas]="cuBLAS in the toolkit"
  [nvrtc]="NVRTC in the toolkit"
  [pragmeter]="the pragmeter command, which was packed on another kind of processor"
  [full-build]="a full build of Pragmeter, where ./dev test runs it"
)

say() { echo "$*" | tee -a "$out/summary.txt"; }

fail() {
  echo "run.sh: $*" >&2
  [[ ! $started ]] || echo "run.sh: $*" >>"$out/summary.txt"
  exit 2
}

read_arguments() {
  local argument all=("$pack"/tests/*.requires)
  all=("${all[@]##*/}")
  all=("${all[@]%.requires}")
  for argument; do
    case $argument in
    -h | --help) usage && exit ;;
    --list) printf '%s\n' "${all[@]}" && exit ;;
    --logs=?*) logs=$(realpath -m "${argument#*=}") ;;
    --timeout=* | --budget=* | --jobs=*)
      [[ $argument =~ ^--([a-z]+)=([1-9][0-9]*)$ ]] ||
        fail "${argument%%=*} takes a whole number above 0, not '${argument#*=}'"
      printf -v "${BASH_REMATCH[1]}" %s "${BASH_REMATCH[2]}"
      ;;
    -*) fail "there is no option '$argument'; see run.sh --help" ;;
    *)
      [[ -f $pack/tests/$argument.requires ]] ||
        fail "there is no test '$argument'; see run.sh --list"
      [[ " ${names[*]} " == *" $argument "* ]] || names+=("$argument")
      ;;
    esac
  done
  ((${#names[@]})) || names=("${all[@]}")
  [[ -d ${logs%/*}/ && -w ${logs%/*}/ && ! -d $logs ]] ||
    fail "cannot write $logs; name a file in a writable directory with --logs"
}

# Done after each test, so that a host that is taken away has left the logs so far.
save_logs() {
  find "$out" -type f -size +1024k ! -name program ! -name '*.json' -exec truncate -s 1M {} +
  tar -C "$pack" --exclude=program --transform='s/^out/pragmeter-gpu-logs/' -czf "$logs.part" out ||
    (($? == 1)) # A file changed meanwhile.
  mv "$logs.part" "$logs"
}

# Nothing that a test started may hold the GPU during the next.
end_group() {
  [[ ! $group ]] || kill -KILL -- "-$group" 2>/dev/null || true
  group=''
}

finish() {
  end_group
  save_logs
  echo "The logs are in $logs, and unpacked in $out"
}

# within SECONDS LOG COMMAND...: the status is 124 if it overran them, or the budget.
within() {
  local limit=$1 log=$2 status=0 start=$SECONDS
  ((limit <= budget - SECONDS)) || limit=$((budget - SECONDS))
  ((limit > 0)) || return 124
  # timeout makes a process group. In the background, it lets this script take signals at once.
  timeout -k 2 "$limit" "${@:3}" >>"$log" 2>&1 </dev/null &
  group=$!
  wait "$group" 2>/dev/null || status=$?
  ((status != 137 || SECONDS - start < limit)) || status=124
  ((status != 124)) || sleep 1 # For the program to save its profile.
  end_group
  return "$status"
}

# Prints the directory of the first of these files that exists.
directory_of() {
  local file
  for file; do
    [[ ! -e $file ]] || { (cd "${file%/*}" && pwd) && return; }
  done
  fail "found no $1; set CUDA_HOME to a toolkit of CUDA 12.6 or later, with CUPTI"
}

find_toolkit() {
  local program headers cupti_headers libraries library
  PATH=$pack/bin:${CUDA_HOME:+$CUDA_HOME/bin:}$PATH
  for program in nvcc g++; do
    command -v $program >/dev/null || fail "$program is not on the PATH; add its directory"
  done
  local cuda=${CUDA_HOME:-$(dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")")}
  export CUDA_HOME=$cuda
  PATH+=:$cuda/bin
  headers=$(directory_of "$cuda"/{.,targets/*}/include/cuda.h)
  cupti_headers=$(directory_of "$cuda"/{.,targets/*,extras/CUPTI}/include/cupti_range_profiler.h)
  libraries=$(directory_of "$cuda"/{lib64,targets/*/lib,lib/*-linux-gnu}/libcudart.so)
  cupti=$(directory_of {"$libraries","$cuda"/extras/CUPTI/lib64}/libcupti.so)
  export CPATH=$headers:$cupti_headers${CPATH:+:$CPATH}
  export LIBRARY_PATH=$pack/lib:$libraries${LIBRARY_PATH:+:$LIBRARY_PATH}
  export LD_LIBRARY_PATH=$pack/lib:${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$libraries:$cupti

  for library in cublas nvrtc; do
    [[ ! -e $libraries/lib$library.so ]] || features+=("$library")
  done
  ! command -v ncu >/dev/null || features+=(ncu)
  # Any other trouble with the command is for its tests to show.
  [[ $(uname -m) != "$(cat "$pack/libexec/processor")" ]] || features+=(pragmeter)
}

find_gpu() {
  local log=$out/gpu.txt architecture
  within 60 "$log" g++ "$pack/probe.cpp" -ldl -o "$out/program" ||
    fail "g++ cannot build probe.cpp: $(cat "$log")"
  within 60 "$log" "$out/program" "${PRAGMETER_CUPTI:-libcupti.so}" || true
  say "$(cat "$log")"
  architecture=$(sed -n 's/^GPU 0: .*, //p' "$log")
  [[ $architecture ]] || fail "found no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES"
  export NVCCFLAGS="-arch=$architecture ${NVCCFLAGS:-}"
}

# Prints what a test needs and this host lacks.
lacking() {
  local feature required
  read -ra required <"$pack/tests/$1.requires" || true
  for feature in "${required[@]}"; do
    [[ " ${features[*]} " == *" $feature "* ]] ||
      { echo "${remedies[$feature]:-$feature}" && return; }
  done
}

build() {
  local name wanted=() log=$out/runtime.log
  within "$budget" "$log" "$pack/build-runtime.sh" "$jobs" "$cupti" ||
    fail "the runtime did not build within the budget, or failed to; it needs g++ 12 or later:" \
      "$(head -n 20 "$log")"
  for name in "${names[@]}"; do
    [[ $(lacking "$name") ]] || { mkdir "$out/$name" && wanted+=("$name"); }
  done
  printf '%s\n' "${wanted[@]}" >"$out/built.txt"
  # shellcheck disable=SC2016 # for the inner shell
  within "$budget" "$log" xargs -r -a "$out/built.txt" -n 1 -P "$jobs" bash -c \
    'cd "$0/$1" && bash -ex "../../tests/$1.build" >build.log 2>&1 && touch built; true' \
    "$out" || true
  rm "$out/built.txt"
  say "Built in $SECONDS s"
}

record() {
  tally[$1]=$((tally[$1] + 1))
  say "$1: $2"
}

run_test() {
  local name=$1 log=$out/$1/run.log status=0 start=$SECONDS lack
  lack=$(lacking "$name")
  if [[ $lack ]]; then
    record SKIP "$name: it needs $lack"
  elif ((SECONDS >= budget)); then
    record FAIL "$name: not run, as the budget of $budget s is spent; name it in another run"
  elif [[ ! -f $out/$name/built ]]; then
    record FAIL "$name: it did not build"
    say "$(head -n 10 "$out/$name/build.log" | cut -c -300 | sed 's/^/  /')"
  else
    within "$timeout" "$log" env -C "$out/$name" bash -eo pipefail "../../tests/$name.run" ||
      status=$?
    case $status in
    0) record PASS "$name, $((SECONDS - start)) s" ;;
    77) record SKIP "$name: $(sed -n 's/^skipped: //p' "$log")" ;;
    124) record FAIL "$name: timed out after $((SECONDS - start)) s" ;;
    *) record FAIL "$name, $((SECONDS - start)) s" ;;
    esac
    ((status == 0 || status == 77)) || explain_failure "$log"
  fi
}

# Prints the checks that failed, or else the log's end.
explain_failure() {
  local lines
  lines=$(grep -a '^wrong: ' "$1" | head -n 20) || true
  [[ $lines ]] || lines=$(tail -n 5 "$1")
  [[ ! $lines ]] || say "$(cut -c -300 <<<"$lines" | sed 's/^/  /')"
}

read_arguments "$@"
rm -rf "$out"
mkdir "$out"
started=yes
trap finish EXIT
trap 'say "Interrupted"; exit 1' HUP INT TERM
ulimit -c 0
# The tests choose their own settings.
for setting in "${!PRAGMETER@}" "${!CSCSPERF_@}"; do
  [[ $setting == PRAGMETER_CUPTI ]] || unset "$setting"
done

within 120 "$out/host.txt" env PATH="${CUDA_HOME:+$CUDA_HOME/bin:}$PATH" "$pack/describe-host.sh" ||
  true
find_toolkit
find_gpu
build
for name in "${names[@]}"; do
  run_test "$name"
  save_logs
done
say "${tally[PASS]} passed, ${tally[FAIL]} failed, ${tally[SKIP]} skipped, in $SECONDS s"
((tally[PASS] > 0 && tally[FAIL] == 0))
