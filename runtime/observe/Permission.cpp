#include "runtime/observe/Permission.h"

#include "runtime/system/Files.h"

#include <cerrno>
#include <csignal>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace pragmeter {

bool seccompForbidsPerf() {
  if (prctl(PR_GET_SECCOMP) <= 0)
    return false;
  const long child = syscall(SYS_clone, SIGCHLD, 0L, 0L, 0L, 0L);
  if (child == 0) {
    prctl(PR_SET_DUMPABLE, 0); // It is to leave no core file.
    syscall(SYS_perf_event_open, nullptr, 0, -1, -1, 0L);
    _exit(0);
  }
  int status = 0;
  return child < 0 || waitpid(pid_t(child), &status, 0) < 0 || !WIFEXITED(status);
}

std::string describeRefusal(int error) {
  const long level =
      strtol(readFile("/proc/sys/kernel/perf_event_paranoid").value_or("0").c_str(), nullptr, 10);
  std::string text =
      "sampling: what is inside Self, and where regions wait or grow, is unknown, because ";
  if (error != EACCES && error != EPERM)
    text += "this system gives no perf events (" + describeError(error) + ")";
  else if (level > 2)
    text += "kernel.perf_event_paranoid is " + std::to_string(level) +
            "; an administrator can allow it with `sysctl kernel.perf_event_paranoid=2`";
  else
    text += "a container or security policy forbids perf events; allow perf_event_open, as with "
            "`docker run --cap-add PERFMON`, and keep kernel.perf_event_paranoid at 2 or less";
  return text + ". PRAGMETER_HOTSPOTS=off silences this";
}

} // namespace pragmeter
