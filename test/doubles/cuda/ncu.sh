#!/usr/bin/env bash
# Stands in for Nsight Compute's command. It knows only the options that give Ncu.cpp's output.
set -euo pipefail

refuse() {
  echo "==ERROR== $*"
  exit 1
}

given=()
while [[ ${1:-} == -* ]]; do
  case "$1 ${2:-}" in
  "--version "*) echo "A test double of ncu" && exit ;;
  "--csv "*) given+=("$1") && shift && continue ;;
  "--page raw" | "--print-kernel-base function" | "--print-units base") given+=("$1") ;;
  "--clock-control none" | "--cache-control none") ;;
  "--metrics "*) export NCU_DOUBLE_METRICS=$2 ;;
  "--log-file "*) export NCU_DOUBLE_LOG=$2 ;;
  *) refuse "the double does not know '$1 ${2:-}'; add it to test/doubles/cuda/ncu.sh" ;;
  esac
  shift 2
done
for option in --csv --page --print-kernel-base --print-units; do
  [[ " ${given[*]} " == *" $option "* ]] || refuse "the double needs $option"
done
CUDA_INJECTION64_PATH=$(dirname "${BASH_SOURCE[0]}")/../libncu.so.1 exec "$@"
