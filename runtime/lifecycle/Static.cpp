// A static program is its own keeper. It must become that before any of its constructors has run.
#include "runtime/keeper/Keeper.h"

// The linker scripts name this, so that it is linked.
extern "C" {
[[gnu::section(".preinit_array"),
  gnu::used]] void (*pragmeterBecomeKeeper)(int, char **) = pragmeter::keepIfAsked;
}
