#!/bin/sh
# usage: build-and-run.sh DIRECTORY CMAKE-ARGUMENT...
set -e
here=$(dirname "$0")
directory=$1
shift
rm -rf "$directory"
cmake -S "$here/project" -B "$directory" -DCMAKE_BUILD_TYPE=Release "$@" >&2
cmake --build "$directory" >&2
python3 "$here/../../../support/rows.py" "$directory/program"
