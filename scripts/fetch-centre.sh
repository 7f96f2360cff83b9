#!/usr/bin/env bash
# Puts what computing centres have into a directory: gcc 15 and glibc 2.28 from conda-forge, and
# Debian's Lmod, MPICH and Slurm. Those are only unpacked: installed, they would displace Environment
# Modules and Open MPI, and start services. It needs no root.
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

scratch=$(mktemp -d "$target/scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
apt_get() {
  apt-get -qq -oAPT::Sandbox::User="$(id -un)" -oDir::State::Lists="$scratch/lists" \
    -oDir::Cache="$scratch/cache" "$@"
}

# usage: unpack NAME ADAPT PACKAGE...
# The command ADAPT runs among the unpacked files, with the directory that they will move to.
unpack() {
  local name=$1 adapt=$2 recipe package
  shift 2
  recipe="$target $* $(declare -f "$adapt" | cksum)"
  [[ $(cat "$target/$name/packages" 2>/dev/null) != "$recipe" ]] || return 0
  echo "dev: unpacking $* into $target/$name" >&2
  if [[ ! -d $scratch/lists ]]; then
    mkdir -p "$scratch"/{lists/partial,cache/archives/partial}
    apt_get update
  fi
  mkdir -p "$scratch/$name/root"
  (
    cd "$scratch/$name"
    apt_get download "$@"
    for package in *.deb; do dpkg-deb --extract "$package" root; done
    cd root
    "$adapt" "$target/$name"
    echo "$recipe" >packages
  )
  rm -rf "${target:?}/$name"
  mv "$scratch/$name/root" "$target/$name"
}

adapt_lmod() { :; }

# The wrappers get the new place, and the system's compilers, whose Fortran modules these are.
adapt_mpich() {
  local wrapper lib
  lib=$(echo usr/lib/*-linux-gnu)
  mkdir bin
  for wrapper in mpicc mpicxx mpifort; do
    sed -E -e "s|^(includedir\|libdir\|modincdir)=|&$1|" -e 's|^(CC\|CXX\|FC)="|&/usr/bin/|' \
      -e 's/^(with_wrapper_dl_type=).*/\1rpath/' -e 's/-lhwloc -lucp -lucs//' \
      "usr/bin/$wrapper.mpich" >"bin/$wrapper"
  done
  # Only Hydra's own programs need this library, so the job's environment stays clean.
  patchelf --set-rpath "$1/$lib" usr/bin/{mpiexec.hydra,hydra_pmi_proxy}
  ln -s ../usr/bin/mpiexec.hydra bin/mpiexec
  ln -s ../usr/bin/hydra_pmi_proxy bin
  chmod +x bin/*
}

adapt_slurm() {
  local program
  mkdir bin
  for program in usr/bin/s{alloc,batch,cancel,control,info,queue,run} usr/sbin/*-wlm; do
    patchelf --set-rpath "$1/$(echo usr/lib/*/slurm-wlm)" "$program"
    ln -s "../$program" "bin/$(basename "$program" -wlm)"
  done
  ln -s usr/lib/*/slurm-wlm plugins
}

unpack lmod adapt_lmod lmod
unpack mpich adapt_mpich mpich libmpich12 libmpich-dev libslurm38
unpack slurm adapt_slurm slurmctld slurmd slurm-client slurm-wlm-basic-plugins
