#!/bin/sh
# measure.sh [-n RUNS] DIR COMMAND...: replaces the profiles in DIR with those of RUNS new runs.
# measure.sh --stable COMMAND...: runs it once, and prints its stable table.
# The command's own output goes to stderr, so that it never reaches FileCheck.
set -eu
pragmeter=$(dirname "$0")/../../bin/pragmeter

usage() {
  echo "pragmeter: $1; use measure.sh [-n RUNS] DIR COMMAND... or measure.sh --stable COMMAND..." >&2
  exit 2
}

runs=1
if [ "${1-}" = -n ]; then
  case ${2-} in '' | 0* | *[!0-9]*) usage "-n needs a number above 0, not '${2-}'" ;; esac
  runs=$2
  shift 2
fi
[ $# -ge 2 ] || usage "the command is missing"
directory=$1
shift

# Here and not in /tmp, which the ranks of a job on several hosts do not share.
fresh=$(mktemp -d "$PWD/pragmeter-runs-XXXXXX")
trap 'rm -rf "$fresh"' EXIT
trap 'exit 130' HUP INT TERM
while [ "$runs" -gt 0 ]; do
  PRAGMETER_REPORT=off "$pragmeter" run -o "$fresh" -- "$@" >&2
  runs=$((runs - 1))
done
if [ -z "$(find "$fresh" -name '*.pragmeter.json')" ]; then
  echo "pragmeter: $1 left no profile; build it with pragmeter-cc, and unset PRAGMETER" >&2
  exit 2
fi

if [ "$directory" = --stable ]; then
  status=0
  "$pragmeter" report --format=stable "$fresh" > "$fresh/table" 2> "$fresh/notes" || status=$?
  # A report is of one run, and a check of the last job alone would miss the others.
  if grep -q '^pragmeter: note: this is the newest of ' "$fresh/notes"; then
    echo "pragmeter: $1 ran several jobs, and a stable table is of one; measure each by itself" >&2
    exit 2
  fi
  cat "$fresh/notes" >&2
  cat "$fresh/table"
  exit "$status"
else
  # Only now, so that a failed run leaves a baseline as it was.
  mkdir -p -- "$directory"
  rm -f -- "$directory"/*.pragmeter.json
  mv -- "$fresh"/*.pragmeter.json "$directory"
fi
