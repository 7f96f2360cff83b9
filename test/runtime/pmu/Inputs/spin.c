#include "spin.h"

void spin_(const int *instructions) { spin(*instructions); }
