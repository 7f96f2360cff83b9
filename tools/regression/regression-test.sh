#!/bin/sh
# What a test of pragmeter_add_regression_test runs:
# regression-test.sh RUNS BASELINE DIR DIFF-OPTION... -- COMMAND...
set -eu
here=$(dirname "$0")
runs=$1 baseline=$2 directory=$3
shift 3

measure() {
  into=$1
  while [ "$1" != -- ]; do shift; done
  shift
  "$here/measure.sh" -n "$runs" "$into" "$@"
}

if [ "${PRAGMETER_UPDATE_BASELINE-}" = 1 ]; then
  measure "$baseline" "$@"
  echo "pragmeter: recorded the baseline in $baseline"
  exit
fi
if [ ! -e "$baseline" ]; then
  echo "pragmeter: there is no baseline $baseline; run ctest with PRAGMETER_UPDATE_BASELINE=1" >&2
  exit 2
fi
measure "$directory" "$@"

# Keeps only the words before "--".
is_option=true
for word; do
  shift
  [ "$word" != -- ] || is_option=false
  if $is_option; then set -- "$@" "$word"; fi
done
exec "$here/../../bin/pragmeter" diff "$baseline" "$directory" "$@"
