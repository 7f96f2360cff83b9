// Control flow that would leave a region open, or close one that is not, is an error.
// RUN: %clangxx -std=c++20 -fsyntax-only -Xclang -verify %s
#include "../regions/Inputs/task.h"

void into(int n) {
  goto inside; // expected-note {{the jump is here}}
#pragma meter region // expected-error {{a jump enters this region without passing its start}}
  while (n) {
  inside:
    n--;
  }
  switch (n) {
  case 0:
#pragma meter begin("cases") // expected-error {{a jump enters this region}}
    n++;
  case 1: // expected-note {{the jump is here}}
    n++;
#pragma meter end
  }
}

void computed(int n) {
  void *target = &&out;
#pragma meter region // expected-error {{a computed goto or asm goto can leave this region}}
  if (n)
    goto *target; // expected-note {{the jump is here}}
out:;
}

#pragma meter region
void interpreter(int n) {
  void *target = &&next;
next:
  if (n--)
    goto *target;
}

#pragma meter region // expected-error {{a musttail call leaves no moment to close this region}}
int tail(int n) {
  [[clang::musttail]] return tail(n); // expected-note {{it is here}}
}

Task suspends() {
#pragma meter region // expected-error {{a coroutine can be suspended inside this region}}
  co_await std::suspend_always{}; // expected-note {{it is here}}
}

#pragma meter region // expected-error {{a coroutine can be suspended while its region is open}}
Task whole() { co_return; }

#pragma meter region // expected-error {{a consteval function never runs in the program}}
consteval int never() { return 1; }

template <class T> void reported_once() {
#pragma meter region // expected-error {{nothing follows this directive}}
}
template void reported_once<int>();
template void reported_once<char>();

template <class T> void never_instantiated() {
#pragma meter begin("x") // expected-error {{this 'begin' has no 'end'}}
}
