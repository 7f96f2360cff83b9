#include "solver.c"
