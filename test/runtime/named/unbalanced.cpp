// Calls that do not pair up close no other region, and are counted.
// RUN: %cxx -O2 %s -o %t -pthread && %rows --show=calls %t | FileCheck %s
// RUN: env PRAGMETER_CLOCK=system %rows --show=calls %t | FileCheck %s
// CHECK:      directive calls=1
// CHECK-NEXT: directive/kept calls=1
// CHECK-NEXT: around calls=1
// CHECK-NEXT: around/throws calls=3
// CHECK-NEXT: around/throws/left calls=6
// CHECK-NEXT: crossed calls=2
// CHECK-NEXT: crossed/later calls=2
// CHECK-NEXT: after calls=1
// CHECK-NEXT: after/last calls=1
// CHECK-NEXT: thread calls=1
// CHECK-NEXT: note: 3 calls of pragmeter_end, or pops of a range, were ignored
// CHECK-NEXT: note: 7 named regions were left open
// CHECK-NEXT: note: 2 named regions were ended inside a region that began later
// CHECK-NEXT: ranks=1 complete=true
#include <pragmeter/pragmeter.h>
#include <thread>

int main() {
  pragmeter_end();
#pragma meter region("directive")
  {
    pragmeter_end();
    pragmeter_begin("kept");
    pragmeter_end();
  }

  pragmeter_begin("around");
  for (int i = 0; i < 3; i++)
    try {
#pragma meter region("throws")
      {
        pragmeter_begin("left");
        pragmeter_begin("left");
        throw 1;
      }
    } catch (int) {
    }
  pragmeter_end();

  for (int i = 0; i < 2; i++) {
    pragmeter_begin("crossed");
#pragma meter region("later")
    pragmeter_end();
  }

  pragmeter_begin("after");
  pragmeter_begin("last");
  pragmeter_end();
  std::thread([] {
    pragmeter_end();
    pragmeter_begin("thread");
  }).join();
  pragmeter_end();
}
