#!/usr/bin/env bash
# Has Nsight Compute measure a command, and writes `KERNEL METRIC` references for expect.sh.
# usage: ncu-references.sh STEM METRICS COMMAND...
set -euo pipefail
stem=$1 metrics=$2
shift 2
# By default ncu lowers the clocks and empties the caches, and Pragmeter does neither.
status=0
PRAGMETER=off ncu --clock-control none --cache-control none --metrics "$metrics" --csv --page raw \
  --print-units base --print-kernel-base function --log-file "$stem.ncu.csv" "$@" || status=$?
cat "$stem.ncu.csv"
if grep -q ERR_NVGPUCTRPERM "$stem.ncu.csv"; then
  echo "skipped: the driver restricts GPU counters to administrators"
  exit 77
elif ((status)); then
  echo "wrong: ncu ended with status $status, so there is nothing to compare with"
  exit 1
fi

# Every field is quoted, and a number may hold commas.
awk -F '","' '
  { gsub(/^"|"$/, "") }
  $1 == "ID" {
    for (i = 1; i <= NF; i++)
      if ((heading[i] = $i) == "Kernel Name")
        kernel = i
  }
  kernel && $1 ~ /^[0-9]+$/ {
    for (i = 1; i <= NF; i++)
      if (heading[i] ~ /__/) {
        number = $i
        gsub(/,/, "", number)
        print "reference " $kernel " " heading[i] " = " number
      }
  }' "$stem.ncu.csv" >"$stem.references"
