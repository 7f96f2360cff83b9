// The code that a region becomes: a static site, a test of its switch, a start and a stop.
// RUN: %clang -O0 -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,O0
// RUN: %clang -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,O2

// CHECK: [[NAME:@[^ ]+]] = {{.*}} c"sweep\00"
// CHECK: [[SITE:@[^ ]+]] = internal global %struct.__pragmeter_site { i32 88, i32 1, i32 0, i32 0,
// CHECK-SAME: i32 1, i32 4, i32 [[#@LINE+7]], i32 0, i64 2, i64 {{-?[0-9]+}}, ptr [[NAME]],

void work(void);

// CHECK-LABEL: define {{.*}} @measured(
void measured(void) {
#pragma meter region("sweep") skip(2)
  for (int i = 0; i < 1000; i++)
    work();
}
// CHECK: load volatile i32, ptr {{.*}}[[SITE]]
// CHECK: [[FRAME:%.+]] = {{.*}}call ptr @llvm.addressofreturnaddress
// CHECK-NEXT: call ptr @pragmeter_start(ptr {{.*}}[[SITE]], ptr {{.*}}[[FRAME]])
// O0: call void @work()
// O0: call void @pragmeter_stop_loop(
// The optimiser works the count out, so counting costs nothing.
// O2: call void @pragmeter_stop_loop(ptr {{.*}}, i64 noundef 1000)
