// On a real PMU, a loop of known length retires about as many instructions as it should.
// REQUIRES: pmu
// RUN: %cc -O2 %s -o %t
// RUN: env PRAGMETER_EVENTS=cpi %check '1e7 <= count(row("spin"), "PAPI_TOT_INS") <= 1e8' \
// RUN:   'row("spin").derived.cpi > 0' -- %t
int main(void) {
#pragma meter region("spin")
  for (int i = 0; i < 10000000; i++)
    __asm__ volatile("nop");
}
