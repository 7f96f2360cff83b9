// Uses libpapi_wrap, so that the linker keeps it even where a Makefile names it before the objects.
#include "papi-wrap/library/papi_wrap.h"

__attribute__((used)) static void (*const anchor)(void) = pw_print;
