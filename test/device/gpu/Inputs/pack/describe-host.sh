#!/usr/bin/env bash
# Prints what a reader of the logs must know of this host. Whatever is missing is said to be.
cd "$(dirname "${BASH_SOURCE[0]}")" || exit

show() {
  echo "\$ $*"
  timeout -s KILL 10 "$@" 2>&1
  echo
}

show cat revision
show date -u
show uname -srm
show grep PRETTY_NAME /etc/os-release
show getconf GNU_LIBC_VERSION
show nproc
show g++ --version
show nvcc --version
show ncu --version
show nvidia-smi
show nvidia-smi --query-gpu=name,driver_version,compute_mode,clocks.max.sm --format=csv
show grep RmProfilingAdminOnly /proc/driver/nvidia/params
env | grep -E '^(CUDA_|PRAGMETER_|NVCC|CXXFLAGS=|LD_LIBRARY_PATH=|LD_PRELOAD=)' | sort
