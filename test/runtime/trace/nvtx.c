// With an NVTX tool attached, regions are ranges, however they end. The tool is a double.
// REQUIRES: cuda
// RUN: clang -shared -fPIC -I%cuda/include %root/test/doubles/NvtxTool.c -o %t.so
// RUN: %clang %s -o %t && env NVTX_INJECTION64_PATH=%t.so %t | FileCheck %s --match-full-lines
// RUN: %t | count 0
// CHECK:      range 0 outer
// CHECK-NEXT: range 1 left
// CHECK-NEXT: end 1
// CHECK-NEXT: end 0
#include <errno.h>
#include <setjmp.h>

static jmp_buf back;

int main(void) {
  errno = 0;
#pragma meter region("outer")
  if (!setjmp(back)) {
#pragma meter region("left")
    longjmp(back, 1);
  }
  return errno;
}
