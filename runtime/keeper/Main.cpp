// lib/pragmeter/keeper.
#include "runtime/keeper/Keeper.h"

#include <cstdio>
#include <span>

using Constructor = void (*)();
extern "C" const Constructor __init_array_start[], __init_array_end[]; // NOLINT(*-naming)

namespace {

constinit volatile bool isConstructed = false;
[[gnu::constructor]] void noteConstruction() { isConstructed = true; }

} // namespace

int main(int count, char **arguments) {
  // The start file of glibc 2.34 or later leaves constructors to the C library, and an older one
  // does not run them. One of them sets memory aside for throwing bad_alloc.
  if (!isConstructed)
    for (const Constructor construct : std::span(+__init_array_start, +__init_array_end))
      construct();
  pragmeter::keepIfAsked(count, arguments);
  fputs("pragmeter: measured programs start this themselves; it is not a command\n", stderr);
  return 2;
}
