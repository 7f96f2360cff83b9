#!/usr/bin/env bash
# Runs a program, and compares its report at exit with these lines of a test. It reads the tables
# because a GPU host may have neither Python nor the pragmeter command.
#
#   SETTINGS: NAME=VALUE...           the program's environment
#   EXPECT: ROW | COLUMN | TEXT       a cell, in the first row whose name starts with ROW
#   EXPECT: ROW | COLUMN | LOW..HIGH  a count, or a time or size with its unit
#
# usage: expect.sh TEST PROGRAM
set -euo pipefail
test=$1 program=$2
read -ra settings <<<"$(sed -n 's/.*SETTINGS://p' "$test")"
rm -rf "$program.profiles" "$program.report"
status=0
env "${settings[@]}" PRAGMETER_OUTPUT="$program.profiles" PRAGMETER_REPORT="$program.report" \
  "$program" || status=$?
cat "$program.report"
((status == 0)) || { echo "$program ended with status $status" && exit 1; }
awk -f "$(dirname "${BASH_SOURCE[0]}")/expect.awk" "$program.report" "$test"
