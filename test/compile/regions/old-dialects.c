/* Inserted code adds no diagnostic in any dialect.
   DEFINE: %{strict} = -O2 -pedantic -Wall -Wextra -Wshadow -Wconversion -Wundef -Wcast-qual -Werror
   RUN: %cc %{strict} -std=gnu89 -Wdeclaration-after-statement %s -o %t && %rows %t | FileCheck %s
   RUN: %cc %{strict} -std=c89 -Wc++-compat %s -o %t && %rows %t | FileCheck %s
   RUN: %cxx %{strict} -x c++ -std=c++98 -Wold-style-cast %s -o %t && %rows %t | FileCheck %s
   RUN: %clang -Weverything -Wno-used-but-marked-unused -Werror -std=c89 -fsyntax-only %s
   RUN: %clangxx -Weverything -Werror -x c++ -std=c++20 -fsyntax-only %s
   CHECK: half calls=4
   CHECK: loop calls=1 iterations=3
*/

#pragma meter region flops(n)
static long half(long n) {
#pragma meter region("first") bytes(n)
  long result = n / 2;
  long same = result;
  return same;
}

int main(void) {
  long i, sum = half(0) + half(1) + half(2) + half(3);
  if (sum)
#pragma meter region("loop") flops(sum)
    for (i = 0; i < 3; i++) {
#pragma meter begin("run")
      long step = i;
      sum += step;
#pragma meter add flops(step)
#pragma meter end
    }
  else
    sum = 0;
  return sum != 5;
}
