#include "sum.h"

int other(void);

int main(void) { return sum(4) + other() != 7; }
