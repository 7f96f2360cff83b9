// A static program's ifunc resolver, and what it calls, runs before thread-local storage exists.
// RUN: %work -O2 -static %s -o %t && %check 'row("chosen").work.flops == 1' -- %t
double x;
volatile int wide;
static void one(void) { x += 1; }
static void two(void) { x += 2; }
__attribute__((noinline)) int isWide(void) { return wide; }
static void (*pick(void))(void) { return isWide() ? two : one; }
void chosen(void) __attribute__((ifunc("pick")));

int main(void) {
#pragma meter region("chosen")
  chosen();
}
