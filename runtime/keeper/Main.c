/* lib/pragmeter/keeper only loads the runtime, whose constructor does the work; see Keeper.h. */
#include <stdio.h>

int main(void) {
  fputs("pragmeter: measured programs start this themselves; it is not a command\n", stderr);
  return 2;
}
