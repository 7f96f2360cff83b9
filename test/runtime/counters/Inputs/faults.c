#include "../../../support/fresh-pages.h"

static void run(void) {
#pragma meter region("outer")
  for (int i = 0; i < 2; i++) {
    touchFreshPages(100);
#pragma meter region("inner")
    touchFreshPages(400);
  }
}

int main(void) {
  touchFreshPages(1);
  run();
#pragma meter region("naps")
  for (int i = 0; i < 20; i++)
    usleep(1000);
}
