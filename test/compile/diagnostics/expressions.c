// Clang checks a clause's expression in its scope, and reports on the directive's line.
// RUN: %clang -fsyntax-only -Xclang -verify %s

void f(int n, double *p) {
#pragma meter region flops(m) // expected-error {{use of undeclared identifier 'm'}}
  n++;
#pragma meter region bytes(p) // expected-error {{pointer cannot be cast to type 'double'}}
  n++;
#pragma meter region flops(i) // expected-error {{use of undeclared identifier 'i'}}
  for (int i = 0; i < n; i++)
    ;
}
