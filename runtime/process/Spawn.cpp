// Sanitizers intercept the C library's calls, and the first steps run in the program's memory, so
// they make system calls directly.
#include "runtime/process/Spawn.h"

#include "runtime/memory/Shared.h"
#include "runtime/process/Family.h"
#include "runtime/system/FamilyFile.h"
#include "runtime/system/Loader.h"

#include <csignal>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" int __clone(int (*function)(void *), void *stack, int flags, void *argument, ...);
/// Only a program that has this may be started as its own keeper. Any other would run again.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] void (*pragmeterBecomeKeeper)(int, char **);

namespace pragmeter {
namespace {

struct SpawnPlan {
  Family &family;
  const char *path;
  const char *const *arguments;
  /// Orphans come back to a process that is PID 1 or a subreaper, which would wait for ours.
  bool parentStays;
  char *keepersStack;
};

int becomeKeeper(void *argument) {
  const SpawnPlan &plan = *static_cast<const SpawnPlan *>(argument);
  const char *const noVariables[] = {nullptr};
  plan.family.keeper = pid_t(syscall(SYS_getpid));
  syscall(SYS_setsid); // Signals for the program's group are not for the keeper.
  syscall(SYS_fcntl, plan.family.descriptor, F_SETFD, 0);
  syscall(SYS_execve, plan.path, plan.arguments, noVariables);
  plan.family.state = KeeperState::Absent;
  return 0;
}

/// A process that has called exec always signals its parent as it ends. So this one, which signals
/// nobody, is its parent in the program's place.
int beKeepersParent(void *argument) {
  const SpawnPlan &plan = *static_cast<const SpawnPlan *>(argument);
  if (__clone(becomeKeeper, plan.keepersStack, CLONE_VM | CLONE_VFORK | SIGCHLD, argument) < 0)
    plan.family.state = KeeperState::Absent;
  if (plan.parentStays) {
    closeDescriptors(0, INT_MAX);
    unmapSharedMemory();
    syscall(SYS_munmap, &plan.family, sizeof(Family));
    syscall(SYS_wait4, -1, nullptr, 0, nullptr);
  }
  return 0;
}

bool adoptsOrphans() {
  int subreaper = 0;
  return getpid() == 1 || (prctl(PR_GET_CHILD_SUBREAPER, &subreaper) == 0 && subreaper);
}

} // namespace

void spawnKeeper(Family &family, const std::string &run) {
  const std::string path = &pragmeterBecomeKeeper ? "/proc/self/exe" : companionFile("keeper");
  const std::string descriptor = std::to_string(family.descriptor);
  const char *const arguments[] = {keeperName, descriptor.c_str(), run.c_str(), nullptr};
  alignas(16) char stacks[2][8192];
  SpawnPlan plan{family, path.c_str(), arguments, adoptsOrphans(), std::end(stacks[0])};
  // A debugger that follows forks must stay with the program.
  const pid_t parent =
      __clone(beKeepersParent, std::end(stacks[1]),
              CLONE_UNTRACED | (plan.parentStays ? 0 : CLONE_VM | CLONE_VFORK), &plan);
  if (parent < 0)
    family.state = KeeperState::Absent;
  else if (!plan.parentStays)
    syscall(SYS_wait4, parent, nullptr, __WCLONE, nullptr);
  // Children need to know the keeper.
  while (family.state == KeeperState::Starting && !family.keeper &&
         syscall(SYS_wait4, parent, nullptr, __WCLONE | WNOHANG, nullptr) == 0)
    sched_yield();
}

} // namespace pragmeter
