#!/usr/bin/env bash
# Packs the tests that need a GPU, already rewritten, with the runtime's source and the command.
# usage: pack-gpu-tests.sh BUILD-DIR ARCHIVE [TEST-FILE...]
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(cd "$1" && pwd)
archive=$(realpath "$2")
chosen=("${@:3}")
((${#chosen[@]})) || mapfile -t chosen < <(grep -lE 'REQUIRES: gpu(,|$)' "$root"/test/device/gpu/*.*)
recipe=$build/test/gpu-pack.txt
if [[ ! -f $recipe ]]; then
  echo "pack-gpu-tests: $build was configured without CUDA; install the toolkit, then delete" \
    "$build/CMakeCache.txt and build again" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pack=$scratch/pragmeter-gpu-tests
mkdir -p "$pack"/{bin,include,libexec,src,tests}

listed() { sed -n "s/^$1 //p" "$recipe"; }

pack_runtime() {
  local headers
  mapfile -t headers < <(listed header)
  cp -r "${headers[@]}" "$pack/include"
  cp -r "$root"/{papi-wrap,profile,report,runtime,support} "$pack/src"
  cp "$build/runtime/generated/BuildId.cpp" "$pack/src"
  grep -vE '^(header|cuda) ' "$recipe" >"$pack/src/recipe"
}

# The command needs libraries that a GPU host lacks, and perhaps a newer C library. So it takes all
# of them along, with their loader, and with the parts of glibc that NVIDIA's libraries ask for.
pack_command() {
  local libraries loader libc
  libraries=$(ldd "$build/bin/pragmeter")
  loader=$(awk '$1 ~ /^\/.*\/ld/ { print $1 }' <<<"$libraries")
  libc=$(awk '$1 ~ /^libc\.so/ { print $3 }' <<<"$libraries")
  awk '$2 == "=>" { print $3 }' <<<"$libraries" | xargs -d '\n' cp -t "$pack/libexec"
  cp "${libc%/*}"/{libdl.so.2,libpthread.so.0,librt.so.1,libutil.so.1} "$pack/libexec"
  cp "$loader" "$pack/libexec/ld.so"
  cp "$build/bin/pragmeter" "$pack/libexec"
  uname -m >"$pack/libexec/processor"
  mv "$pack/pragmeter.sh" "$pack/bin/pragmeter"
}

# Turns a test's RUN lines into two scripts, NAME.build and NAME.run, to be run in out/NAME. The
# substitutions are those of test/device/gpu/lit.local.cfg.
pack_test() {
  local test=$1 file=${1##*/} line compiler source flags
  local name=${file%.*} tests=../../tests
  local stem=$pack/tests/$name
  sed -n 's/.*REQUIRES: //p' "$test" | tr -d , >"$stem.requires"
  ! grep -qw full-build "$stem.requires" || return 0
  # The rewritten source takes the test's own name.
  mkdir -p "$pack/tests/expected"
  cp "$test" "$pack/tests/expected"
  touch "$stem.build"
  while read -r line; do
    if [[ $line =~ ^%\{(nvcc|plain-nvcc|gxx)\} ]]; then
      read -r compiler source flags <<<"$line"
      source=${source/'%s'/$test}
      source=${source/'%S'/$(dirname "$test")}
      source=${source/'%root'/$root}
      local copy=$name.${source##*.} command="nvcc \$NVCCFLAGS"
      [[ $compiler != '%{gxx}' ]] || command=g++
      if [[ $compiler == '%{plain-nvcc}' ]]; then
        cp "$source" "$pack/tests/$copy"
      else
        (cd "$(dirname "$source")" && "$build/bin/pragmeter" rewrite "${source##*/}" \
          -o "$pack/tests/$copy" -- "-I$(listed cuda)")
        flags+=" -l:libpragmeter.so.1"
      fi
      echo "$command $tests/$copy -o program $flags" >>"$stem.build"
      continue
    fi
    line=${line//'%{expect}'/$tests/Inputs/expect.sh %s %t}
    line=${line//'%{ncu-references}'/$tests/Inputs/ncu-references.sh %t}
    line=${line//'%s'/$tests/expected/$file}
    line=${line//'%t'/./program}
    if [[ $line == *%[a-zA-Z\{]* || $line == *\\ ]]; then
      echo "pack-gpu-tests: $test: the pack cannot run '$line'; keep to one line and to the" \
        "substitutions of this script, or add full-build to the test's REQUIRES" >&2
      exit 2
    fi
    echo "$line" >>"$stem.run"
  done < <(sed -n 's/.*RUN: //p' "$test")
}

cp -r "$root/test/device/gpu/Inputs" "$pack/tests"
mv "$pack"/tests/Inputs/pack/* "$pack"
rmdir "$pack/tests/Inputs/pack"
cp "$root/LICENSE" "$pack"
{ git -C "$root" describe --always --dirty 2>/dev/null || echo unknown; } >"$pack/revision"
pack_runtime
pack_command
for test in "${chosen[@]}"; do
  pack_test "$(realpath "$test")"
done

tar -C "$scratch" --owner=0 --group=0 -czf "$archive" pragmeter-gpu-tests
echo "Copy $archive to a host with a GPU, unpack it, and run pragmeter-gpu-tests/run.sh"
