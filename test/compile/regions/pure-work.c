// The optimiser cannot move work without side effects out of its region. Such work calls nothing
// that could tell, so this looks at the order of the calls.
// RUN: %cc -O2 -S %s -o - | FileCheck %s

__attribute__((const)) double expensive(int n);
void use(double);
void pause_here(void);

// CHECK-LABEL: assigned:
void assigned(int n, int wanted) {
  double x;
#pragma meter region
  x = expensive(n);
  pause_here();
  if (wanted)
    use(x);
}
// CHECK: expensive
// CHECK: pragmeter_stop
// CHECK: pause_here

// CHECK-LABEL: declared:
void declared(int n, int wanted) {
#pragma meter region
  double x = expensive(n);
  pause_here();
  if (wanted)
    use(x);
}
// CHECK: expensive
// CHECK: pragmeter_stop
// CHECK: pause_here

// CHECK-LABEL: returned:
#pragma meter region
double returned(int n) { return expensive(n); }
// CHECK: expensive
// CHECK: pragmeter_stop
