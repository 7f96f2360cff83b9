// The program's NVTX ranges are regions, through the toolkit's own header and with no setting.
// REQUIRES: cuda
// RUN: %cxx -isystem %cuda/include %s -o %t -ldl && %rows --show=calls %t | FileCheck %s
// CHECK:      solve calls=1
// CHECK-NEXT: solve/directive calls=1
// CHECK-NEXT: solve/directive/step calls=3
// CHECK-NEXT: solve/wide é€😀 calls=1
// CHECK-NEXT: solve/registered calls=2
// CHECK-NEXT: solve/registered/scoped calls=2
// CHECK-NEXT: note: 1 call of pragmeter_end, or pop of a range, was ignored
// CHECK-NEXT: ranks=1 complete=true

// RUN: g++ -isystem %cuda/include %s -o %t.plain -ldl && rm -rf %t.out
// RUN: pragmeter run --preload -o %t.out %t.plain
// RUN: %rows --show=calls --report %t.out | grep -c '^[^/]*plain/solve.* calls' | grep -x 5

// A child that inherits the variable is not measured for that.
// RUN: env NVTX_INJECTION64_PATH=%build/lib/pragmeter/connect.so %t.plain 2>&1 | count 0

// The user's tool gets the program's ranges once, and our regions too.
// RUN: clang -shared -fPIC -I%cuda/include %root/test/doubles/NvtxTool.c -o %t.so
// RUN: env NVTX_INJECTION64_PATH=%t.so %t | FileCheck %s --check-prefix=TOOL
// TOOL:      range 0 solve
// TOOL-NEXT: range 1 directive
// TOOL-NEXT: range 2 step
// TOOL-NEXT: end 2
#include <nvtx3/nvtx3.hpp>

struct Library {
  static constexpr const char *name = "library";
};
struct Message {
  static constexpr const char *message = "registered";
};

int main() {
  nvtxRangePushA("solve");
#pragma meter region("directive")
  for (int i = 0; i < 3; i++) {
    nvtxRangePushA("step");
    nvtxRangePop();
  }
  nvtxRangePushW(L"wide \u00e9\u20ac\U0001f600");
  nvtxRangePop();
  // Another domain's pop leaves this one's ranges open.
  nvtxDomainRangePop(nvtx3::domain::get<Library>());
  for (int i = 0; i < 2; i++) {
    nvtx3::scoped_range_in<Library> outer{nvtx3::registered_string_in<Library>::get<Message>()};
    nvtx3::scoped_range inner{"scoped"};
  }
  nvtxRangePop();
}
