// A directive with nothing to apply to is never dropped in silence.
// RUN: %clang -fsyntax-only -ferror-limit=0 -Xclang -verify %s

#pragma meter region // expected-error {{no function definition or statement follows}}
int variable;
#pragma meter region // expected-error {{no function definition or statement follows}}
void prototype(void);
#pragma meter begin("x") // expected-error {{this directive belongs inside a function}}
struct Point {
#pragma meter region // expected-error {{no function definition or statement follows}}
  int x;
};

void last(int n) {
  {
#pragma meter region // expected-error {{nothing follows this directive in its block}}
  }
  n = n +
#pragma meter region // expected-error {{this stands in the middle of a statement}}
      1;
  if (n)
    n++;
#pragma meter region // expected-error {{this stands in the middle of a statement}}
  else
    n--;
  switch (n) {
#pragma meter region // expected-error {{a label follows this directive; move it below the label}}
  case 1:;
  }
#pragma meter region skip(n) // expected-error {{'skip' needs a constant whole number}}
  n++;
#pragma meter region skip(-1) // expected-error {{'skip' needs a constant whole number}}
  n++;
  n = ({
#pragma meter region // expected-error {{the last statement of '({ })' is its value}}
    n + 1;
  });
#pragma unroll
#pragma meter region flops(n) // expected-error {{move this line above that pragma}}
  for (int i = 0; i < n; i++)
    ;
#pragma meter region flops(n) // expected-error {{nothing follows this directive in its block}}
}

void pairs(int n) {
#pragma meter end // expected-error {{this 'end' has no 'begin'}}
#pragma meter begin("outer") // expected-note {{the 'begin' is here}}
  if (n) {
#pragma meter end // expected-error {{not in the same block as its 'begin'}}
  }
#pragma meter begin("a") // expected-note {{the innermost 'begin' is here}}
#pragma meter end("b") // expected-error {{names another region}}
  if (n)
#pragma meter begin("body") // expected-error {{must stand directly in a block; add braces}}
    n++;
#pragma meter region // expected-error {{another directive follows this one}}
#pragma meter begin("open") // expected-error {{this 'begin' has no 'end'}}
  n++;
}

#pragma meter region flops(1) // expected-error {{no function definition or statement follows}}
