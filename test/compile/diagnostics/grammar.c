// A directive that does not parse is an error on its line, with the remedy.
// RUN: %clang -fsyntax-only -ferror-limit=0 -Xclang -verify %s

void f(int n) {
#pragma meter // expected-error {{this directive is empty; use 'region', 'begin', 'end', 'add' or 'ignore'}}
#pragma meter regoin // expected-error {{unknown directive 'regoin'; did you mean 'region'?}}
#pragma meter region flop(1) // expected-error {{'region' has no clause 'flop'; did you mean 'flops'?}}
#pragma meter region quickly // expected-error {{use 'flops', 'bytes', 'skip' or 'sync'}}
#pragma meter region(sweep) // expected-error {{a name must be a string literal; write region("name")}}
#pragma meter region "sweep" // expected-error {{a name goes in parentheses}}
#pragma meter region("") // expected-error {{the name is empty}}
#pragma meter region("a\0b") // expected-error {{a name cannot hold a null character}}
#pragma meter region("a" // expected-error {{this '(' is never closed}}
#pragma meter region flops() // expected-error {{'flops' needs a value}}
#pragma meter region skip // expected-error {{'skip' needs a value; write skip(1)}}
#pragma meter region bytes(1) bytes(2) // expected-error {{'bytes' is given twice}}
#pragma meter region sync(1) // expected-error {{'sync' takes no argument}}
#pragma meter add // expected-error {{'add' has nothing to add}}
#pragma meter add skip(1) // expected-error {{'add' has no clause 'skip'; use 'flops' or 'bytes'}}
#pragma meter add("x") // expected-error {{'add' takes no name}}
#pragma meter end flops(1) // expected-error {{'end' takes no clause}}
  n++;
}
