#include "runtime/observe/Companion.h"

#include "runtime/system/Clock.h"
#include "runtime/system/Files.h"
#include "runtime/system/Loader.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace pragmeter {

std::string askCompanion(std::string_view name, const std::string &question,
                         uint64_t patienceNanoseconds) {
  const uint64_t deadline = monotonicNanoseconds() + patienceNanoseconds;
  const std::string program = companionFile(name);
  const Descriptor input(memfd_create("question", MFD_CLOEXEC));
  int ends[2];
  if (program.empty() || writeAll(input, question) != 0 || lseek(input, 0, SEEK_SET) != 0 ||
      pipe2(ends, O_CLOEXEC) != 0)
    return {};
  const Descriptor output(ends[0]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  char *const arguments[] = {const_cast<char *>(program.c_str()), nullptr}, *const noVariables[] = {
                                                                                nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments, noVariables);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error)
    return {};
  std::string answer;
  for (uint64_t now = 0; (now = monotonicNanoseconds()) < deadline;) {
    if (pollfd wanted{output, POLLIN, 0};
        poll(&wanted, 1, int((deadline - now) / 1'000'000) + 1) <= 0)
      continue;
    char buffer[4096];
    const ssize_t got = read(output, buffer, sizeof buffer);
    if (got <= 0)
      break;
    answer.append(buffer, got);
  }
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  return answer;
}

std::string fieldsOf(const Module &module) {
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(module.file) + '\0' +
         module.path + '\0';
}

} // namespace pragmeter
