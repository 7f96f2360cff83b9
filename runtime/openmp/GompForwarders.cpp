// libgomp's names, each a jump to the runtime's wrapper. This object is part of the runtime, and is
// also linked into the program, which the loader searches before any -lgomp that came earlier.
//
// A jump leaves the arguments and the return address as they are, whatever the signature.

#if defined(__x86_64__)
#define PRAGMETER_JUMP(target) "endbr64\n jmp *" target "@GOTPCREL(%rip)\n"
#else
#define PRAGMETER_JUMP(target) "hint #34\n b " target "\n" // The hint is `bti c`.
#endif

#define PRAGMETER_GOMP(name)                                                                       \
  asm(".pushsection .text\n .p2align 4\n .weak " #name "\n .type " #name ", %function\n" #name     \
      ":\n" PRAGMETER_JUMP("pragmeter_" #name) ".size " #name ", .-" #name "\n .popsection");
#include "runtime/openmp/GompFunctions.inc"
