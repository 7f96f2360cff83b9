// `pragmeter run` reads each setting as the runtime does: in any case, with blanks, and by any name.
// RUN: %clang -O2 %s -o %t
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d

// RUN: env PRAGMETER=0 pragmeter run %t 2>&1 | count 0
// RUN: env PRAGMETER=' Off ' pragmeter run %t 2>&1 | count 0
// RUN: env PRAGMETER_REPORT=no pragmeter run -o none %t 2>&1 | count 0
// RUN: env PRAGMETER_REPORT=on pragmeter run %t 2>&1 >/dev/null | grep step
// RUN: env PRAGMETER_REPORT=' STDOUT' pragmeter run %t | grep step
// RUN: env PRAGMETER_TRACE=' no ' pragmeter run %t 2>&1 | not grep timeline
// RUN: ls -A | count 3 && rm -r pragmeter-*

// The timeline that the program recorded is kept.
// RUN: env PRAGMETER_TRACE=' Yes ' pragmeter run %t 2>&1 | grep 'for the timeline'
// RUN: pragmeter report --format=trace pragmeter-* | grep step

int main(void) {
#pragma meter region("step")
  {}
}
