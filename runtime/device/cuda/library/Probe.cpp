#include "runtime/device/cuda/library/Probe.h"

#include "runtime/system/Loader.h"
#include "runtime/system/Signals.h"

#include <csignal>
#include <cstddef>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace pragmeter::cupti {
namespace {

struct Trial {
  char *const *command;
  bool crashed = false;
};

/// A process that has called exec always signals its parent as it ends. So this one, which shares
/// our memory and signals nobody, is its parent in the program's place.
int supervise(void *argument) {
  Trial &trial = *static_cast<Trial *>(argument);
  // Otherwise there would be no status to wait for. The program's own disposition stays.
  if (struct sigaction action{}; sigaction(SIGCHLD, nullptr, &action) == 0 &&
                                 (action.sa_handler == SIG_IGN || action.sa_flags & SA_NOCLDWAIT))
    signal(SIGCHLD, SIG_DFL);
  pid_t child = 0;
  int status = 0;
  if (posix_spawn(&child, trial.command[0], nullptr, nullptr, trial.command, environ) == 0 &&
      waitpid(child, &status, 0) == child)
    trial.crashed = WIFSIGNALED(status);
  return 0;
}

} // namespace

bool crashesAtStart(const std::string &cupti, const std::string &driver) {
  std::string words[] = {companionFile("probe-cupti"), cupti, driver};
  char *const command[] = {words[0].data(), words[1].data(), words[2].data(), nullptr};
  Trial trial{command};
  std::vector<std::max_align_t> stack((size_t{256} << 10) / sizeof(std::max_align_t));
  // A handler of the program's must not run in the supervisor.
  const SignalsBlocked blocked;
  const pid_t supervisor =
      clone(supervise, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK, &trial);
  if (supervisor > 0)
    waitpid(supervisor, nullptr, __WCLONE);
  return trial.crashed;
}

} // namespace pragmeter::cupti
