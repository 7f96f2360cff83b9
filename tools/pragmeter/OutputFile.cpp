#include "tools/pragmeter/OutputFile.h"

#include "profile/ProfileWriter.h"
#include "runtime/system/Files.h"
#include "support/InputError.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace pragmeter {
namespace {

bool isStdout(const struct stat &file) {
  struct stat out{};
  return ::fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev &&
         out.st_ino == file.st_ino;
}

} // namespace

OutputFile::OutputFile(std::string given, const std::vector<std::string> &inputs,
                       bool (*isReportToo)(std::string_view))
    : path(std::move(given)) {
  struct stat earlier{};
  const bool exists = ::stat(path.c_str(), &earlier) == 0;
  if (path.empty() || path == "-" || (exists && isStdout(earlier)))
    return;
  std::error_code error;
  target = std::filesystem::weakly_canonical(path, error).string();
  if (error)
    target = path;
  bool isInput = path.ends_with(profileSuffix) || target.ends_with(profileSuffix);
  for (const std::string &input : inputs)
    isInput |= S_ISREG(earlier.st_mode) && std::filesystem::equivalent(path, input, error);
  if (isInput)
    throw InputError("-o " + path + " names a profile or another input; choose another name");
  if (!mayHoldReport(path, isReportToo))
    throw InputError(
        "-o " + path +
        " holds something that is not a report; choose another name, or remove it first");

  const bool replaces = exists && S_ISREG(earlier.st_mode);
  if (replaces && ::access(path.c_str(), W_OK) != 0)
    fail();
  if (replaces || !exists)
    draft = target + ".part" + std::to_string(::getpid());
  const int file = draft.empty() ? ::open(path.c_str(), O_WRONLY)
                                 : ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (file < 0)
    fail();
  if (replaces)
    ::fchmod(file, earlier.st_mode & 0777);
  if (file != STDOUT_FILENO) {
    ::dup2(file, STDOUT_FILENO);
    ::close(file);
  }
}

OutputFile::~OutputFile() {
  if (!draft.empty())
    ::unlink(draft.c_str());
}

void OutputFile::finish() {
  if (target.empty())
    return;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) ||
      (!draft.empty() && std::rename(draft.c_str(), target.c_str()) != 0))
    fail();
  draft.clear();
}

void OutputFile::fail() const {
  throw InputError("cannot write " + path + ": " + std::strerror(errno) +
                   "; give -o a file in a directory that you can write to");
}

} // namespace pragmeter
