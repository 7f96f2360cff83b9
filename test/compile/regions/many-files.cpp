// Copies of an inline function are one row; static functions of two files are two, even if the
// files and functions have the same names.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: %cxx -O2 a/part.cpp b/part.cpp -o program && %rows --show=calls,file ./program | FileCheck %s
// CHECK: {{^}}shared calls=2
// CHECK-NEXT: {{^}}setup calls=1 file=b/part.cpp
// CHECK-NEXT: {{^}}setup calls=2 file=a/part.cpp

//--- shared.h
#pragma meter region
inline void shared() {}

//--- a/part.cpp
#include "../shared.h"
#pragma meter region
static void setup() {}
void other();
int main() { shared(), other(), setup(), setup(); }

//--- b/part.cpp
#include "../shared.h"
#pragma meter region
static void setup() {}
void other() { shared(), setup(); }
