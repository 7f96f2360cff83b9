// However Clang is asked to build it, a program has the same regions.
// DEFINE: %{check} = %rows --show=calls,iterations,work.flops ./program | FileCheck %s
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang -O2 -Werror -c %s -o a.o && %clang -Werror a.o -o program && %{check}
// RUN: %clang -O2 -g -save-temps %s -o program && %{check}
// RUN: %clang -E %s -o a.i && FileCheck %s --check-prefix=EXPANDED < a.i
// RUN: %clang a.i -o program && %{check}
// RUN: %clang -O2 -flto -fuse-ld=lld %s -o program && %{check}
// RUN: %clang -O2 -flto=thin -fuse-ld=lld %s -o program && %{check}
// RUN: %clang -O1 -g -fsanitize=address,undefined %s -o program && %{check}
// RUN: %clang -O2 -static %s -o program && %{check}
// RUN: %clang -O2 -fno-pic -no-pie -fvisibility=hidden %s -o program && %{check}
// RUN: %clang -O2 -fprofile-instr-generate -fcoverage-mapping %s -o program && %{check}
// RUN: %clang -O2 -finstrument-functions %s -o program && %{check}
// RUN: echo '-O2 %s' > arguments && %clang @arguments -o program && %{check}
// RUN: export CCACHE_DIR=%t/cache
// RUN: ccache %clang -c %s -o a.o && rm a.o && ccache %clang -c %s -o a.o
// RUN: %clang a.o -o program && %{check}
// CHECK: {{^}}sum calls=1 iterations=8 work.flops=16
// CHECK-NEXT: sum/step calls=8

// Queries are answered as by the plain compiler.
// RUN: %clang -M %s > ours && clang -M %s | diff - ours
// RUN: %clang -c -MD -MF ours %s -o a.o && clang -c -MD -MF plain %s -o a.o && diff plain ours
// RUN: %clang --version | FileCheck %s --check-prefix=VERSION
// VERSION: clang version
// RUN: echo 'nop' | %clang -Werror -x assembler-with-cpp -c - -o a.o

#define N 8
#define STEP _Pragma("meter region(\"step\") bytes(N)")

int main(void) {
  int sum = 0;
  // EXPANDED: #pragma meter region("sum") flops(2 * 8)
  // EXPANDED-NEXT: for (
  // EXPANDED: #pragma meter region("step") bytes(8)
#pragma meter region("sum") flops(2 * N)
  for (int i = 0; i < N; i++) {
    STEP sum += i;
  }
  return sum != 28;
}
