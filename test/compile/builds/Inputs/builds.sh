#!/bin/sh
# Runs ./a.out, and prints a line 'COMPILER: FLAGS' for each build in its report.
set -eu
rm -rf a.out.profiles
PRAGMETER_OUTPUT=a.out.profiles ./a.out >/dev/null
pragmeter report --format=json a.out.profiles | python3 -c '
import json, sys
for build in json.load(sys.stdin).get("builds", []):
    print(build["compiler"] + ": " + build["flags"])'
