#!/usr/bin/env bash
# Runs each linter on the files named, or on all of the project's. lit inputs are data.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if (($#)); then
  files=("$@")
else
  mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi

native=() compiled=() shell=() python=() typed=() javascript=()
for file in "${files[@]}"; do
  [[ -f $file ]] || continue
  case $file in
  *.py)
    python+=("$file")
    [[ $file == test/* ]] || typed+=("$file")
    ;;
  *.js) javascript+=("$file") ;;
  *.sh | dev | .ci/run) shell+=("$file") ;;
  *.c | *.cpp | *.h)
    [[ $file != test/* || $file == test/unit/* || $file == test/doubles/* ]] ||
      [[ $file == test/fuzz/* ]] || continue
    native+=("$file")
    [[ $file == *.h ]] || compiled+=("$file")
    ;;
  esac
done

status=0
check() {
  local -n inputs=$1
  shift
  ((${#inputs[@]})) || return 0
  echo "lint: $1 on ${#inputs[@]} files"
  "$@" "${inputs[@]}" || status=1
}

# shellcheck disable=SC2317 # called through check
clang_tidy() {
  local mpi # The examples include mpi.h, and hold our pragmas.
  mpi=$(mpicc --showme:incdirs | cut -d ' ' -f 1)
  printf '%s\0' "$@" |
    xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p build/lint --quiet --extra-arg="-isystem$mpi" \
      --extra-arg=-Wno-unknown-pragmas
}

# A file that is built several ways, under each sanitizer say, is checked once.
mkdir -p build/lint
python3 - <<'EOF'
import json
entries = {e["file"]: e for e in reversed(json.load(open("build/compile_commands.json")))}
json.dump(list(entries.values()), open("build/lint/compile_commands.json", "w"))
EOF

check native clang-format-22 --dry-run --Werror
check shell shellcheck
check python flake8
check typed mypy --strict --cache-dir=build/mypy
# Only Debian's own node looks there by itself.
NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs check javascript eslint --format=unix
check compiled clang_tidy
exit "$status"
