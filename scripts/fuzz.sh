#!/usr/bin/env bash
# usage: fuzz.sh [SECONDS [NAME...]]. Inputs that fail are left in build/fuzz.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
seconds=${1:-120}
names=("${@:2}")
((${#names[@]})) || mapfile -t names < <(ls test/fuzz/seeds)

flags='-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'
cmake --preset default -B build/fuzz -DCMAKE_BUILD_TYPE=None -DPRAGMETER_FUZZ=ON "-DCMAKE_CXX_FLAGS=$flags"
cmake --build build/fuzz --parallel "$(nproc)" --target "${names[@]/#/fuzz-}"
for name in "${names[@]}"; do
  mkdir -p "build/fuzz/corpus/$name"
  "build/fuzz/bin/fuzz-$name" -max_total_time="$seconds" -timeout=10 -artifact_prefix="build/fuzz/$name-" \
    "build/fuzz/corpus/$name" "test/fuzz/seeds/$name"
done
