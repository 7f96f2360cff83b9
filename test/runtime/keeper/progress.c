// While a process runs, its saved profile is kept fresh, open regions included. No signal handler is
// installed for it.
// RUN: %cc %s -o %t
// RUN: rm -rf %t.d; env PRAGMETER_OUTPUT=%t.d PRAGMETER_FLUSH=0.02 %t
// RUN: rm -rf %t.d; env PRAGMETER_OUTPUT=%t.d PRAGMETER_FLUSH=0 %t by-hand
#include <pragmeter/pragmeter.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int hasHandler(void) {
  struct sigaction action;
  for (int signal = 1; signal < 32; signal++)
    if (!sigaction(signal, 0, &action) && action.sa_handler != SIG_DFL &&
        action.sa_handler != SIG_IGN)
      return 1;
  return 0;
}

#pragma meter region
int main(int argc, char **argv) {
  for (int i = 0; i < 5; i++)
#pragma meter region("step")
    usleep(10000);
  if (argc > 1 && pragmeter_flush() != PRAGMETER_OK)
    return 1;
  // The second row of the profile has 5 calls once a save has caught up.
  for (int tries = argc > 1 ? 1 : 3000; tries > 0; tries--, usleep(10000))
    if (system("grep -qs '^.1,5,' \"$PRAGMETER_OUTPUT\"/*.json") == 0)
      return hasHandler();
  return 1;
}
