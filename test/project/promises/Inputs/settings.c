// What settings are tried on. With an argument, it ends without a last save once that file exists.
#include <glob.h>
#include <unistd.h>

volatile int sink;

__attribute__((noinline)) void hot(void) { ++sink; }

int main(int argc, char **argv) {
#pragma meter region("solve")
  for (int i = 0; i < 50000; ++i)
    hot();
  glob_t found;
  // Sooner than the first save would come with no setting.
  for (int tries = 0; argc > 1 && tries < 800; ++tries) {
    if (glob(argv[1], 0, 0, &found) == 0)
      _exit(0);
    usleep(10000);
  }
  return argc > 1;
}
