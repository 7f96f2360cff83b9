#include "support/commands/Process.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <functional>
#include <spawn.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace pragmeter {
namespace {

volatile std::sig_atomic_t pendingSignal = 0;
volatile std::sig_atomic_t child = 0;

void passOn(int signal) {
  pendingSignal = signal;
  if (child > 0)
    kill(child, signal);
}

std::vector<char *> pointersTo(const Words &words) {
  std::vector<char *> pointers;
  for (const std::string &word : words)
    pointers.push_back(const_cast<char *>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void failToStart(const Words &command, int error) {
  throw StartFailure{"cannot run '" + command.front() + "': " + std::strerror(error),
                     statusOfFailedStart(error)};
}

class Spawner {
public:
  Spawner() { posix_spawn_file_actions_init(&actions); }
  Spawner(const Spawner &) = delete;
  ~Spawner() { posix_spawn_file_actions_destroy(&actions); }

  void open(int descriptor, const std::string &path, int flags) {
    if (!path.empty())
      posix_spawn_file_actions_addopen(&actions, descriptor, path.c_str(), flags, 0666);
  }
  void copy(int from, int to) { posix_spawn_file_actions_adddup2(&actions, from, to); }

  void start(const Words &command, char *const *environment) {
    checkSignals();
    pid_t started = 0;
    if (const int error = posix_spawnp(&started, command.front().c_str(), &actions, nullptr,
                                       pointersTo(command).data(), environment))
      failToStart(command, error);
    child = started;
    if (pendingSignal)
      kill(started, pendingSignal);
  }

private:
  posix_spawn_file_actions_t actions;
};

void start(const Words &command, const Streams &streams) {
  Spawner spawner;
  spawner.open(STDIN_FILENO, streams.input, O_RDONLY);
  spawner.open(STDOUT_FILENO, streams.output, O_WRONLY | O_CREAT | O_TRUNC);
  spawner.open(STDERR_FILENO, streams.errors, O_WRONLY | O_CREAT | O_TRUNC);
  spawner.start(command, environ);
}

/// Interrupts waiting at a steady rate, for as long as it lives.
class Ticker {
public:
  static constexpr unsigned perSecond = 20;

  Ticker() {
    struct sigaction action = {};
    action.sa_handler = [](int) {};
    sigaction(SIGALRM, &action, &previous);
    constexpr timeval period{0, 1'000'000 / perSecond};
    constexpr itimerval timer{period, period};
    setitimer(ITIMER_REAL, &timer, nullptr);
  }
  Ticker(const Ticker &) = delete;
  ~Ticker() {
    constexpr itimerval off{};
    setitimer(ITIMER_REAL, &off, nullptr);
    sigaction(SIGALRM, &previous, nullptr);
  }

private:
  struct sigaction previous = {};
};

time_t processorSecondsOfChild() {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(child, &clock) == 0)
    clock_gettime(clock, &used);
  return used.tv_sec;
}

size_t residentBytesOfChild() {
  size_t mapped = 0, resident = 0;
  std::ifstream("/proc/" + std::to_string(child) + "/statm") >> mapped >> resident;
  return resident * getpagesize();
}

int awaitChild(const std::function<void()> &whenInterrupted = [] {}) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot wait for the compiler");
    whenInterrupted();
  }
  child = 0;
  checkSignals();
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

} // namespace

void deferSignals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action = {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
      action.sa_handler = passOn;
      sigaction(signal, &action, nullptr);
    }
  }
}

void checkSignals() {
  if (pendingSignal)
    throw Interrupted{pendingSignal};
}

void dieBy(int signal) {
  std::signal(signal, SIG_DFL);
  raise(signal);
  _exit(128 + signal);
}

int run(const Words &command, const Streams &streams) {
  start(command, streams);
  return awaitChild();
}

Ending runWithin(const Limits &limits, const Words &command, const Streams &streams) {
  start(command, streams);
  const Ticker ticker;
  unsigned ticks = 0;
  Ending::Limit passed = Ending::Limit::None;
  const int status = awaitChild([&] {
    if (residentBytesOfChild() > limits.residentBytes)
      passed = Ending::Limit::Memory;
    else if (++ticks >= limits.elapsedSeconds * Ticker::perSecond ||
             processorSecondsOfChild() >= limits.processorSeconds)
      passed = Ending::Limit::Time;
    if (passed != Ending::Limit::None)
      kill(child, SIGKILL);
  });
  return {status, status == 128 + SIGKILL ? passed : Ending::Limit::None};
}

std::string ask(const Words &command) {
  Words environment = {"LC_ALL=C"};
  for (char **entry = environ; *entry; ++entry)
    if (!std::string_view(*entry).starts_with("LC_ALL="))
      environment.emplace_back(*entry);

  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot create a pipe");
  Spawner spawner;
  spawner.open(STDIN_FILENO, "/dev/null", O_RDONLY);
  spawner.copy(ends[1], STDOUT_FILENO);
  spawner.copy(ends[1], STDERR_FILENO);
  spawner.start(command, pointersTo(environment).data());
  close(ends[1]);

  std::string answer;
  char buffer[4096];
  for (ssize_t bytes; (bytes = read(ends[0], buffer, sizeof buffer)) > 0;)
    answer.append(buffer, bytes);
  close(ends[0]);
  awaitChild();
  return answer;
}

void execute(const Words &command) { execvp(command.front().c_str(), pointersTo(command).data()); }

int statusOfFailedStart(int error) { return error == ENOENT ? 127 : 126; }

void become(const Words &command) {
  execute(command);
  failToStart(command, errno);
}

} // namespace pragmeter
