#include "spin.h"

__attribute__((noinline)) static void local(double seconds) { SPIN(seconds); }
void NAME(double seconds) { SPIN(seconds); }
void throughLocal(double seconds) { local(seconds); }
