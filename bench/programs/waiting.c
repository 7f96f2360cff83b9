/* Enters 1,023 call paths, and waits until its stdin ends. */
#include <pragmeter/annotate.h>
#include <unistd.h>

#define PAIR(name, inner)                                                                          \
  PRAGMETER(region) static void name##0(void) { inner##0(), inner##1(); }                          \
  PRAGMETER(region) static void name##1(void) { inner##0(), inner##1(); }
#define THREE(name, inner) PAIR(name##a, inner) PAIR(name##b, name##a) PAIR(name, name##b)

static void leaf0(void) {}
static void leaf1(void) {}
THREE(p, leaf)
THREE(q, p)
THREE(r, q)

PRAGMETER(region) int main(void) {
  r0();
  r1();
  char unused = 0;
  return read(STDIN_FILENO, &unused, 1) != 0;
}
