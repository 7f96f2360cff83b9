// A directive in device code is an error; one in code for both sides measures the host's.
// RUN: %clangxx -x cuda --cuda-host-only -nocudainc -nocudalib -fsyntax-only -Xclang -verify %s

__attribute__((global)) void kernel(int *p) {
#pragma meter region // expected-error {{device code cannot be measured from inside}}
  *p = 1;
}

#pragma meter region // expected-error {{device code cannot be measured from inside}}
__attribute__((device)) void helper() {}

#pragma meter region
__attribute__((host, device)) void both() {}
