#include "runtime/observe/Symbols.h"

#include "runtime/system/Clock.h"
#include "runtime/system/Files.h"
#include "runtime/system/Loader.h"

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace pragmeter {
namespace {

/// What it has printed by its end, or by the deadline.
std::string ask(const std::string &question, uint64_t deadline) {
  const std::string program = companionFile("symbols");
  const Descriptor input(memfd_create("addresses", MFD_CLOEXEC));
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

} // namespace

void Symbols::learn(const AddressCounts &addresses, uint64_t patienceNanoseconds) {
  std::vector<std::pair<uint64_t, CodeAddress>> wanted;
  for (const auto &[address, count] : addresses)
    if (!knows(address))
      wanted.emplace_back(count, address);
  if (wanted.empty() || !patienceNanoseconds)
    return;
  std::ranges::sort(wanted, std::greater());
  std::string question;
  for (const auto &[count, address] : wanted)
    question += "/proc/" + std::to_string(getpid()) + "/fd/" +
                std::to_string(address.module->file) + '\0' + address.module->path + '\0' +
                std::to_string(address.offset) + '\0';
  const std::string answer = ask(question, monotonicNanoseconds() + patienceNanoseconds);

  size_t at = 0;
  for (const auto &[count, address] : wanted) {
    Place place;
    std::string line;
    for (std::string *field : {&place.function, &place.inlined, &place.file, &line}) {
      const size_t end = answer.find('\0', at);
      if (end == std::string::npos)
        return;
      field->assign(answer, at, end - at);
      at = end + 1;
    }
    place.module = address.module->name;
    place.line = strtoul(line.c_str(), nullptr, 10);
    places.emplace(address, std::move(place));
  }
}

Place Symbols::placeOf(CodeAddress address) const {
  const auto found = places.find(address);
  return found != places.end() ? found->second : Place{address.module->name, {}, {}, {}};
}

} // namespace pragmeter
