#include "tools/pragmeter/Subprocess.h"

#include "support/InputError.h"
#include "support/commands/Process.h"
#include "support/commands/Terminal.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace pragmeter {
namespace {

std::string cannotRun(const std::string &program, int error) {
  std::string message = "cannot run " + program + ": " + std::strerror(error);
  if (error == ENOENT && program.find('/') == std::string::npos && !::access(program.c_str(), X_OK))
    message += "; did you mean ./" + program + "?";
  return message;
}

/// The terminal sends Ctrl-C and Ctrl-\ to the command as well, and mpirun takes a second one as
/// an order to abort without cleaning up.
bool reachedTheCommandToo(const siginfo_t &signal, pid_t child) {
  return signal.si_code == SI_KERNEL && (signal.si_signo == SIGINT || signal.si_signo == SIGQUIT) &&
         ::getpgid(child) == ::getpgrp();
}

} // namespace

void becomeProgram(const std::vector<std::string> &command) {
  execute(command);
  throw InputError(cannotRun(command.front(), errno));
}

Supervisor::Supervisor() {
  sigemptyset(&awaited);
  for (int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM})
    sigaddset(&awaited, signal);
  // A closed pipe must not end us before the clean-up.
  sigaddset(&awaited, SIGPIPE);
  ::sigprocmask(SIG_BLOCK, &awaited, &originalMask);
  // If SIGCHLD were ignored, the command's status would be lost.
  struct sigaction byDefault = {};
  byDefault.sa_handler = SIG_DFL;
  ::sigaction(SIGCHLD, &byDefault, &originalChildAction);
}

Supervisor::~Supervisor() {
  timespec now = {};
  while (::sigtimedwait(&awaited, nullptr, &now) > 0) {
  }
  ::sigaction(SIGCHLD, &originalChildAction, nullptr);
  ::sigprocmask(SIG_SETMASK, &originalMask, nullptr);
}

Supervisor::Outcome Supervisor::run(const std::vector<std::string> &command) {
  int failurePipe[2];
  pid_t child = ::pipe2(failurePipe, O_CLOEXEC) == 0 ? ::fork() : -1;
  if (child < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    ::sigaction(SIGCHLD, &originalChildAction, nullptr);
    ::sigprocmask(SIG_SETMASK, &originalMask, nullptr);
    execute(command);
    int error = errno;
    complain(cannotRun(command.front(), error));
    [[maybe_unused]] ssize_t written = ::write(failurePipe[1], "!", 1);
    ::_exit(statusOfFailedStart(error));
  }
  ::close(failurePipe[1]);
  char failure = 0;
  bool started = ::read(failurePipe[0], &failure, 1) != 1;
  ::close(failurePipe[0]);

  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t signal;
    if (::sigwaitinfo(&awaited, &signal) > 0 && signal.si_signo != SIGCHLD &&
        !reachedTheCommandToo(signal, child))
      ::kill(child, signal.si_signo);
  }
  if (WIFEXITED(status))
    return {started, WEXITSTATUS(status)};
  complain(command.front() + " was ended by signal " + std::to_string(WTERMSIG(status)) + " (" +
           ::strsignal(WTERMSIG(status)) + ")");
  return {started, 128 + WTERMSIG(status)};
}

} // namespace pragmeter
