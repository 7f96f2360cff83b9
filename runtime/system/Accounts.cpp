#include "runtime/system/Accounts.h"

#include <charconv>
#include <fcntl.h>
#include <span>
#include <string_view>
#include <sys/syscall.h>
#include <unistd.h>

namespace pragmeter {
namespace {

std::string_view readInProc(pid_t process, const char *name, std::span<char> buffer) {
  const int file = openInProc(process, name, O_RDONLY);
  if (file < 0)
    return {};
  const long bytes = syscall(SYS_read, file, buffer.data(), buffer.size());
  syscall(SYS_close, file);
  return {buffer.data(), bytes > 0 ? size_t(bytes) : 0};
}

std::optional<uint64_t> numberAfter(std::string_view label, std::string_view text) {
  const size_t found = text.find(label);
  const size_t start =
      found == text.npos ? found : text.find_first_not_of(" \t", found + label.size());
  uint64_t number = 0;
  if (start == text.npos ||
      std::from_chars(&text[start], text.data() + text.size(), number).ec != std::errc())
    return std::nullopt;
  return number;
}

} // namespace

int openInProc(pid_t process, const char *name, int flags) {
  char path[64] = "/proc/self";
  char *end = process ? std::to_chars(path + 6, path + 20, process).ptr : path + 10;
  *end++ = '/';
  end[std::string_view(name).copy(end, std::end(path) - end - 1)] = '\0';
  return int(syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC));
}

std::optional<uint64_t> peakBytesOf(pid_t process) {
  char buffer[8192]; // A long list of groups may come first.
  const std::optional<uint64_t> kilobytes =
      numberAfter("\nVmHWM:", readInProc(process, "status", buffer));
  return kilobytes ? std::optional(*kilobytes * 1024) : std::nullopt;
}

std::optional<IoBytes> trafficOf(pid_t process) {
  char buffer[256];
  const std::string_view text = readInProc(process, "io", buffer);
  const std::optional<uint64_t> read = numberAfter("rchar:", text),
                                written = numberAfter("wchar:", text);
  return read && written ? std::optional(IoBytes{*read, *written}) : std::nullopt;
}

} // namespace pragmeter
