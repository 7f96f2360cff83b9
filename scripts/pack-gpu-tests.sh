#!/usr/bin/env bash
# Packs the tests that need a GPU, already rewritten, with the runtime's source.
# usage: pack-gpu-tests.sh BUILD-DIR ARCHIVE
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(cd "$1" && pwd)
archive=$(realpath "$2")
if [[ ! -f $build/test/gpu-pack.txt ]]; then
  echo "pack-gpu-tests: $build was configured without CUDA; install the toolkit, then delete" \
    "$build/CMakeCache.txt and build again" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pack=$scratch/pragmeter-gpu-tests
mkdir -p "$pack"/{include,src,tests}

listed() { sed -n "s/^$1 //p" "$build/test/gpu-pack.txt"; }

cd "$root"
cp -r filter runtime profile "$pack/src"
cp -r "$(listed fmt)" "$(listed ompt)" "$pack/include"
cp -r test/gpu/Inputs "$pack/tests"
mv "$pack/tests/Inputs/run.sh" "$pack"
cp LICENSE "$pack"
listed source >"$pack/sources"

cd test/gpu
for test in *.cu *.test; do
  read -r source flags < <(sed -n 's/.*RUN: %{nvcc} //p' "$test") || continue
  source=${source/'%s'/$test}
  name=$pack/tests/${test%.*}
  "$build/bin/pragmeter" rewrite "${source/'%root'/../..}" -o "$name.cu" -- "-I$(listed cuda)"
  echo "$flags" >"$name.flags"
  cp "$test" "$name.test"
done

tar -C "$scratch" -czf "$archive" pragmeter-gpu-tests
echo "Copy $archive to a host with a GPU, unpack it, and run pragmeter-gpu-tests/run.sh"
