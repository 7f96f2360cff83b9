// Measuring takes little of the stack.
// RUN: for cc in clang gcc; do for flags in '' '-fno-pic -no-pie' '-fPIC -shared'; do \
// RUN:   %{auto} $cc -O2 $flags %s -o %t && readelf -rW %t | grep pragmeter_ | FileCheck %s || exit; done; done
// The loader's resolver, which a call through the PLT would run first, needs kilobytes.
// CHECK-NOT: JUMP_SLOT
// CHECK: GLOB_DAT {{.*}} pragmeter_start
// CHECK-NOT: JUMP_SLOT

// A recursive function's frame grows by a word or two.
// RUN: for cc in clang gcc; do $cc -O2 %s -o %t.plain && %{auto} $cc -O2 %s -o %t && \
// RUN:   test $(%t) -le $(($(%t.plain) + 16)) && %check 'row("main/search").calls == 101' -- %t || exit; done
#include <stdint.h>
#include <stdio.h>

struct way {
  struct way *next;
} only, *volatile ways = &only;
uintptr_t frames[101];

__attribute__((noinline, no_instrument_function)) void mark(int depth) {
  frames[depth] = (uintptr_t)__builtin_frame_address(0);
}

__attribute__((noinline)) void search(int depth) {
  mark(depth);
  for (struct way *way = ways; way; way = way->next)
    if (depth)
      search(depth - 1);
}

int main(void) {
  search(100);
  printf("%d\n", (int)(frames[1] - frames[0]));
}
