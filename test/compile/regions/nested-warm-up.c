// Inside a warm-up entry, a region that has a warm-up of its own is skipped every time.
// RUN: %cc %s -o %t && %check '(row("outer/inner").calls, row("outer/inner").skipped) == (5, 5)' -- %t
int main(void) {
  for (int i = 0; i < 2; i++)
#pragma meter region("outer") skip(1)
    for (int j = 0; j < 5; j++) {
#pragma meter region("inner") skip(3)
      {}
    }
}
