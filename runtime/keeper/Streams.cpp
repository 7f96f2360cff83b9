#include "runtime/keeper/Streams.h"

#include "runtime/process/Process.h"
#include "runtime/system/Files.h"
#include "runtime/system/SystemCalls.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace pragmeter {
namespace {

constinit bool isPipe[STDERR_FILENO + 1] = {};

/// The number stays taken, so that no file of ours gets it.
void replace(int stream, const std::string &path) {
  const int other = open(path.c_str(), O_WRONLY | O_NONBLOCK | O_NOCTTY);
  if (other >= 0 && other != stream) {
    dup2(other, stream);
    close(other);
  }
  if (other >= 0)
    fcntl(stream, F_SETFL, 0);
}

std::string pathIn(pid_t process, int stream) {
  return "/proc/" + std::to_string(process) + "/fd/" + std::to_string(stream);
}

enum class Has { No, Perhaps, Yes };

Has whether(pid_t process, int stream) {
  struct stat status{};
  if (readStatus(pathIn(process, stream).c_str(), status))
    return FileIdentity{status.st_dev, status.st_ino} == standardStreams()[stream] ? Has::Yes
                                                                                   : Has::No;
  // A process that is dying loses its descriptors too, and its report is still to come.
  const bool isClosed = errno == ENOENT;
  char unused = 0;
  const std::string program = "/proc/" + std::to_string(process) + "/exe";
  return isClosed && readlink(program.c_str(), &unused, 1) > 0 ? Has::No : Has::Perhaps;
}

} // namespace

void keepOnlyStreams(int file) {
  closeDescriptors(STDERR_FILENO + 1, file - 1);
  closeDescriptors(file + 1, INT_MAX);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    const bool isWanted = stream == STDERR_FILENO ||
                          (stream == STDOUT_FILENO && settings().report == ReportTarget::Stdout);
    struct stat status{};
    if (isWanted && isStillStandard(stream) && readStatus(stream, status)) {
      isPipe[stream] = !S_ISREG(status.st_mode);
    } else {
      close(stream);
      replace(stream, "/dev/null");
    }
  }
}

bool holdsPipe() {
  return (isPipe[STDOUT_FILENO] && isStillStandard(STDOUT_FILENO)) ||
         (isPipe[STDERR_FILENO] && isStillStandard(STDERR_FILENO));
}

void followStreams(std::span<const pid_t> processes) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!isPipe[stream])
      continue;
    const bool isHeld = isStillStandard(stream);
    const auto user = std::ranges::find_if(processes, [&](pid_t process) {
      return whether(process, stream) >= (isHeld ? Has::Perhaps : Has::Yes);
    });
    if (isHeld != (user != processes.end()))
      replace(stream, isHeld ? "/dev/null" : pathIn(*user, stream));
  }
}

void leaveReusedFiles() {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    if (struct stat status{}; readStatus(stream, status) && S_ISREG(status.st_mode) &&
                              !(fcntl(stream, F_GETFL) & O_APPEND) &&
                              lseek(stream, 0, SEEK_CUR) != status.st_size)
      replace(stream, "/dev/null");
}

bool canDeliver() {
  // Such a path may name one of the process's own descriptors.
  if (const std::string &path = settings().reportFile; settings().report == ReportTarget::File)
    return !path.starts_with("/dev/") && !path.starts_with("/proc/");
  return isStillStandard(settings().report == ReportTarget::Stdout ? STDOUT_FILENO : STDERR_FILENO);
}

} // namespace pragmeter
