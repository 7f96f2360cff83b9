#!/bin/bash
# Prints a shared library's soname and the symbols that it defines, with their versions. Those
# for our own modules are no promise.
set -euo pipefail
readelf -d "$1" | sed -nE 's/.*\(SONAME\).*\[(.*)\]/soname \1/p'
nm -D --defined-only --with-symbol-versions --format=posix "$1" | cut -d ' ' -f 1 | sed '/PRAGMETER_PRIVATE$/d; s/@@/@/'
