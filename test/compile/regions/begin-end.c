// A run of statements keeps its declarations visible, and closes on each way out.
// RUN: %cc -O0 %s -o %t && %rows --show=calls %t | FileCheck %s
// RUN: %cc -O2 %s -o %t && %rows --show=calls %t | FileCheck %s

#pragma meter region
static int probe(void) { return 1; }

// Jumps pass these declarations, and must not close a region that never opened.
static int with_error_path(int step) {
  if (step == 0)
    goto done;
#pragma meter begin("guarded")
  int value = probe();
  if (step == 1)
    goto done;
#pragma meter end
  step += value;
done:
  return step + probe();
}

static int in_switch(int which) {
  int total = 0;
  for (int round = 0; round < 2; round++) {
    switch (which) {
    case 0:
#pragma meter begin("case")
      ;
      int value = probe();
      if (round == 0)
        continue;
#pragma meter end
      total += value;
      break;
    default:
      total += 2;
    }
    total += probe();
  }
  return total;
}

int main(void) {
#pragma meter begin("setup")
  int n = 3;
#pragma meter begin("nested")
  int m = n + probe();
#pragma meter end("nested")
#pragma meter end
#pragma meter begin("empty")
#pragma meter end
  // CHECK: {{^}}setup calls=1
  // CHECK-NEXT: setup/nested calls=1
  // CHECK-NEXT: setup/nested/probe calls=1
  // CHECK-NEXT: {{^}}empty calls=1

  for (int i = 0; i < m; i++) {
#pragma meter begin("step")
    if (i == 0)
      continue;
    if (i == 2)
      break;
#pragma meter end
    n += probe();
  }
  // CHECK-NEXT: {{^}}step calls=3
  // CHECK-NEXT: {{^}}probe calls=7

#pragma meter begin("retry")
again:
  if (++n < 9)
    goto again;
#pragma meter end
  // CHECK-NEXT: {{^}}retry calls=1

  n += with_error_path(0) + with_error_path(1) + with_error_path(2);
  // CHECK-NEXT: {{^}}guarded calls=2
  // CHECK-NEXT: guarded/probe calls=2
  n += in_switch(0);
  n += in_switch(1);
  // CHECK-NEXT: {{^}}case calls=2
  // CHECK-NEXT: case/probe calls=2
  // CHECK-NEXT: ranks=1
  return n != 24;
}
