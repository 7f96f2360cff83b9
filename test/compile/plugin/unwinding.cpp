// The stop is on the exception's path too, and our own calls add no such path.
// RUN: %clangxx -O2 -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=invoke

void mayThrow();

#pragma meter region
void measured() { mayThrow(); }
// CHECK: call {{.*}} @pragmeter_start(
// CHECK: invoke void @_Z8mayThrowv()
// CHECK: call void @pragmeter_stop(
// CHECK: landingpad
// CHECK: call void @pragmeter_stop(
// CHECK: resume
