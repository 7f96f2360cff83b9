// An exception closes each region that it leaves, and objects declared in a region live on.
// RUN: %cxx -O0 %s -o %t && %rows %t | FileCheck %s
// RUN: %cxx -O2 %s -o %t && %rows %t | FileCheck %s

struct Guard {
#pragma meter region("destroy")
  ~Guard() {}
};

#pragma meter region
void thrower(int at) {
#pragma meter region("loop")
  for (int i = 1;; i++)
    if (i == at)
      throw i;
}

int main() {
  for (int at = 1; at <= 3; at++) {
    try {
#pragma meter begin("attempt")
      thrower(at);
#pragma meter end
    } catch (int) {
#pragma meter region("handler")
      continue;
    }
    return 1;
  }
  // CHECK: {{^}}attempt calls=3
  // CHECK-NEXT: attempt/thrower calls=3
  // CHECK-NEXT: attempt/thrower/loop calls=3 iterations=6
  // CHECK-NEXT: {{^}}handler calls=3

#pragma meter region("declare")
  Guard guard;
  // CHECK-NEXT: {{^}}declare calls=1
  // CHECK-NEXT: {{^}}destroy calls=1
  // CHECK-NEXT: ranks=1
}
