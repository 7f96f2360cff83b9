// The report of 65,536 call paths costs the program no memory to speak of.
// RUN: %cc -O1 %s -o %t && python3 %S/Inputs/peak_memory.py %t
#define PAIR(name, inner)                                                                          \
  _Pragma("meter region") static void name##0(void) { inner##0(), inner##1(); }                    \
  _Pragma("meter region") static void name##1(void) { inner##0(), inner##1(); }
#define FOUR(name, inner) PAIR(name##a, inner) PAIR(name##b, name##a) PAIR(name##c, name##b) PAIR(name, name##c)

static void leaf0(void) {}
static void leaf1(void) {}
FOUR(p, leaf)
FOUR(q, p)
FOUR(r, q)
FOUR(s, r)

int main(void) { s0(); }
