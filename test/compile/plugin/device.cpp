// Device code is the same as without Pragmeter, while the host's is measured.
// DEFINE: %{cuda} = -x cuda -nocudainc -nocudalib --cuda-gpu-arch=sm_80 --cuda-feature=+ptx80 -O2 -S -emit-llvm -Wno-unknown-cuda-version -cuid=same
// RUN: clang++ %{cuda} --cuda-device-only %s -o %t.plain
// RUN: %clangxx %{cuda} --cuda-device-only %s -o - | diff - %t.plain
// RUN: %clangxx %{cuda} --cuda-host-only %s -o - | FileCheck %s

#pragma meter region flops(x)
__attribute__((host, device)) int both(int x) { return 2 * x; }
// CHECK: @pragmeter_start_with_work
