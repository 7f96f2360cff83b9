#!/usr/bin/env bash
# Runs a command, and compares what it prints with these lines of a test. It reads the report's
# tables, so that a host on which the pragmeter command does not run can still check the runtime.
#
#   EXPECT: ROW | COLUMN | TEXT             a cell, in the first row whose name starts with ROW
#   EXPECT: ROW | COLUMN | LOW..HIGH        a count, or a time or size with its unit
#   EXPECT: ROW | COLUMN | within N% of X   X is such an amount, or the name of a reference
#   PRINTS: PATTERN                         an extended regular expression; lines are joined first
#   NEVER: PATTERN                          one that must not match
#   SKIP-ON: PATTERN                        one that shows that this host cannot run the test
#
# `A > B` is the row B directly below A, and `A - B` is the difference of two rows. A reference is a
# line `reference NAME = NUMBER`, in seconds or bytes, from the command or in STEM.references.
#
# usage: expect.sh TEST STEM COMMAND...
# Its files are named STEM.*. The exit status is 77 for a skipped test.
set -euo pipefail
test=$1 stem=$2
shift 2
echo "\$ $*"
status=0
PRAGMETER_OUTPUT=$stem.profiles "$@" 2>&1 | tee "$stem.output" || status=$?
touch "$stem.references"
echo
verdict=0
LC_ALL=C awk -f "$(dirname "${BASH_SOURCE[0]}")/expect.awk" "$stem.references" "$stem.output" \
  "$test" || verdict=$?
if ((status > 128)); then
  echo "wrong: the program was killed by SIG$(kill -l "$status")"
  exit 1
elif ((status)); then
  echo "wrong: the program ended with status $status"
  exit 1
fi
exit "$verdict"
