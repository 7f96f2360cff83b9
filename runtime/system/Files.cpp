#include "runtime/system/Files.h"
#include "runtime/system/SystemCalls.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace pragmeter {
namespace {

/// A closed pipe or a file size limit must fail our write, not kill the program.
class WriteSignalsDiscarded {
public:
  WriteSignalsDiscarded() {
    sigset_t signals, pending;
    sigemptyset(&signals);
    sigemptyset(&ours);
    sigpending(&pending);
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
      sigaddset(&signals, signal);
      if (!sigismember(&pending, signal))
        sigaddset(&ours, signal);
    }
    pthread_sigmask(SIG_BLOCK, &signals, &previous);
  }
  ~WriteSignalsDiscarded() {
    const timespec noWait{};
    if (errno == EPIPE || errno == EFBIG)
      sigtimedwait(&ours, nullptr, &noWait);
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  }

private:
  sigset_t ours{}, previous{};
};

int makeDirectories(const std::string &path) {
  if (mkdir(path.c_str(), 0777) == 0 || errno == EEXIST)
    return 0;
  const size_t slash = path.rfind('/');
  if (errno != ENOENT || slash == 0 || slash == std::string::npos)
    return errno;
  if (const int error = makeDirectories(path.substr(0, slash)))
    return error;
  return mkdir(path.c_str(), 0777) == 0 || errno == EEXIST ? 0 : errno;
}

constinit StandardStreams streamsAtStart;

} // namespace

std::optional<std::string> readFile(const std::string &path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return std::nullopt;
  std::string text;
  char buffer[1024];
  for (ssize_t got = 0; (got = read(descriptor, buffer, sizeof buffer)) > 0;)
    text.append(buffer, got);
  close(descriptor);
  return text;
}

std::string processStatField(const std::string &pid, unsigned field) {
  const std::string stat = readFile("/proc/" + pid + "/stat").value_or("");
  // The second field is the program's name in brackets, and may hold anything.
  size_t space = stat.rfind(") ");
  for (unsigned number = 2; number < field && space != std::string::npos; ++number)
    space = stat.find(' ', space + 1);
  if (space == std::string::npos)
    return {};
  return stat.substr(space + 1, stat.find(' ', space + 1) - space - 1);
}

std::string absolutePath(const std::string &path) {
  std::string directory(PATH_MAX, '\0');
  if (path.starts_with('/') || !getcwd(directory.data(), directory.size()))
    return path;
  directory.resize(strlen(directory.c_str()));
  return directory + (directory.ends_with('/') ? "" : "/") + path;
}

bool isPlainInFileName(char c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '.' ||
         c == '-' || c == '_';
}

std::string safeInFileName(std::string_view text) {
  constexpr size_t longest = 80;
  std::string name(text.substr(0, longest));
  for (char &c : name)
    c = isPlainInFileName(c) ? c : '_';
  return name;
}

std::string describeError(int error) {
  char buffer[128];
  return strerror_r(error, buffer, sizeof buffer);
}

void closeDescriptors(int first, int last) {
  constexpr long closeRange = 436; // The system call of Linux 5.9.
  if (first <= last && syscall(closeRange, first, last, 0) != 0)
    for (last = std::min(last, getdtablesize()); first <= last; ++first)
      syscall(SYS_close, first);
}

FileIdentity identityOf(int descriptor) {
  struct stat status{};
  return readStatus(descriptor, status) ? FileIdentity{status.st_dev, status.st_ino}
                                        : FileIdentity{};
}

StandardStreams &standardStreams() { return streamsAtStart; }

void inspectStandardStreams() {
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
    streamsAtStart[descriptor] = identityOf(descriptor);
}

bool isStillStandard(int descriptor) {
  return streamsAtStart[descriptor] != FileIdentity{} &&
         streamsAtStart[descriptor] == identityOf(descriptor);
}

void writeStandard(int descriptor, std::string_view text) {
  if (isStillStandard(descriptor))
    writeAll(descriptor, text);
}

int writeAll(int descriptor, std::string_view text) {
  const WriteSignalsDiscarded discarded;
  errno = 0;
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written > 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) { // The program made its stream non-blocking.
      pollfd stream{descriptor, POLLOUT, 0};
      if (poll(&stream, 1, 1000) == 0)
        return EAGAIN;
    } else if (errno != EINTR) {
      return errno ? errno : EIO;
    }
  }
  return 0;
}

int writeFile(const std::string &path, std::string_view text) {
  // Non-blocking, so that a named pipe with no reader is an error and not a hang.
  const int descriptor =
      open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
  if (descriptor < 0)
    return errno;
  const int error = writeAll(descriptor, text);
  return close(descriptor) != 0 && !error ? errno : error;
}

int replaceFile(const std::string &directory, const std::string &name, std::string_view text) {
  const std::string temporary = directory + "/." + name + ".tmp";
  int error = writeFile(temporary, text);
  if (error == ENOENT) {
    error = makeDirectories(directory);
    if (!error)
      error = writeFile(temporary, text);
  }
  if (!error && rename(temporary.c_str(), (directory + "/" + name).c_str()) != 0)
    error = errno;
  if (error)
    unlink(temporary.c_str());
  return error;
}

bool mayHoldReport(const std::string &path, bool (*isOneToo)(std::string_view)) {
  struct stat status{};
  if (!readStatus(path.c_str(), status) || !S_ISREG(status.st_mode) || status.st_size == 0)
    return true;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (descriptor < 0)
    return false;
  std::string start(1 << 14, '\0');
  start.resize(std::max<ssize_t>(read(descriptor, start.data(), start.size()), 0));
  close(descriptor);
  // Tables, CSV, a suggested filter, the timeline; JSON, but not a profile; and our own page.
  for (const char *heading :
       {"Pragmeter: ", "path,name,depth,file,line,", "# Automatic regions of ",
        R"({"displayTimeUnit":"ns","traceEvents":[)", R"({"format":1,"run":)"})
    if (start.starts_with(heading))
      return true;
  if (start.starts_with("<!DOCTYPE html>"))
    return start.find("<title>Pragmeter</title>") != std::string::npos;
  return isOneToo && isOneToo(start);
}

std::string writeReport(const std::string &path, std::string_view report) {
  if (!mayHoldReport(path))
    return "the file holds something that is not a report";
  const int error = writeFile(path, report);
  return error ? describeError(error) : "";
}

void warn(std::string_view message) {
  std::string line = "pragmeter: ";
  for (const char character : message)
    line += static_cast<unsigned char>(character) < ' ' ? '?' : character;
  writeStandard(STDERR_FILENO, line + '\n');
}

} // namespace pragmeter
