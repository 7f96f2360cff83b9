// Unnamed regions are named after their place, and ids stay when lines move or the file does.
// RUN: %cc %s -o %t && %rows --show=line,file %t | FileCheck %s
// RUN: rm -rf %t.dir && mkdir %t.dir && (echo; echo; cat %s) > %t.dir/names.c
// RUN: %cc -O2 %t.dir/names.c -o %t.moved
// RUN: %rows --show=id %t | grep -o 'id=.*' > %t.ids
// RUN: %rows --show=id %t.moved | grep -o 'id=.*' | diff - %t.ids
// RUN: sort -u %t.ids | count 6

#pragma meter region
int main(void) {
  // CHECK: {{^}}main line=[[@LINE-1]] file={{.*}}names.c
  int n = 0;
#pragma meter region
  while (n < 2)
    n++;
  // CHECK-NEXT: main/main: loop at names.c:[[@LINE-2]] line=[[@LINE-2]]
#pragma meter region

  n++;
  // CHECK-NEXT: main/main: block at names.c:[[@LINE-1]] line=[[@LINE-1]]
#pragma meter region("same")
  n++;
#pragma meter region("same")
  n++;
  // CHECK-NEXT: main/same line=[[@LINE-3]]
  // CHECK-NEXT: main/same line=[[@LINE-2]]
#pragma meter region("\"a\", \\ 100% <é>")
  return 0;
  // CHECK-NEXT: main/"a", \ 100% <é> line=
}
