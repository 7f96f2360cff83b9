#ifndef __PRAGMETER__
#error not built through pragmeter-cc
#endif

int other(void) { return 1; }
