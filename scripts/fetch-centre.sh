#!/usr/bin/env bash
# Puts what computing centres have into a directory: gcc 15 and glibc 2.28 from conda-forge, and
# Debian's Lmod, which cannot be installed beside Environment Modules. It needs no root.
# usage: fetch-centre.sh DIRECTORY
set -euo pipefail
target=$(realpath -m "$1")
mkdir -p "$target"

# usage: create NAME PACKAGE...
create() {
  local prefix=$target/$1
  shift
  [[ $(cat "$prefix/packages" 2>/dev/null) != "$*" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "dev: these tests need micromamba on the PATH, to install $* from conda-forge" >&2
    exit 2
  fi
  echo "dev: installing $* into $prefix" >&2
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/packages"
}

# gcc's plugin headers include gmp.h.
create gcc gcc=15 gxx=15 gfortran=15 gmp sysroot_linux-64=2.34
create old-glibc sysroot_linux-64=2.28

if [[ ! -d $target/lmod ]]; then
  echo "dev: unpacking Lmod into $target/lmod" >&2
  scratch=$(mktemp -d "$target/lmod.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  mkdir -p "$scratch"/{lists/partial,cache/archives/partial}
  options=(-oAPT::Sandbox::User="$(id -un)" -oDir::State::Lists="$scratch/lists"
    -oDir::Cache="$scratch/cache")
  apt-get -qq "${options[@]}" update
  (cd "$scratch" && apt-get -qq "${options[@]}" download lmod)
  dpkg-deb --extract "$scratch"/lmod_*.deb "$scratch/root"
  mv "$scratch/root" "$target/lmod"
fi
