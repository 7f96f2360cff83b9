#include "tools/pragmeter/RunPreload.h"

#include "runtime/process/Bystanders.h"
#include "runtime/system/Environment.h"
#include "support/InputError.h"
#include "support/commands/Prefix.h"

#include <algorithm>
#include <cstring>
#include <elf.h>
#include <fstream>
#include <sstream>
#include <sys/stat.h>
#include <unistd.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

void append(const char *name, const std::string &item) {
  const std::string earlier(environment(name));
  if ((':' + earlier + ':').find(':' + item + ':') == std::string::npos)
    ::setenv(name, (earlier.empty() ? item : earlier + ':' + item).c_str(), 1);
}

/// The file that a shell would run for the word, with links resolved; empty if there is none.
fs::path executableFor(const std::string &word) {
  std::istringstream directories(word.find('/') == word.npos ? std::string(environment("PATH"))
                                                             : ".");
  std::error_code ignored;
  for (std::string directory; std::getline(directories, directory, ':');)
    if (const fs::path file = fs::path(directory) / word;
        fs::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0)
      return fs::canonical(file, ignored);
  return {};
}

/// The first word that names a program other than a launcher, also in the text of `sh -c`.
std::string programIn(const std::vector<std::string> &command) {
  const auto isProgram = [](const std::string &word) {
    const fs::path file = executableFor(word);
    return !file.empty() && !isLauncher(file.native());
  };
  for (const std::string &argument : command) {
    if (isProgram(argument))
      return argument;
    std::istringstream words(argument);
    if (std::string first; words >> first && isProgram(first))
      return first;
  }
  return {};
}

bool isStatic(const fs::path &program) {
  std::ifstream file(program, std::ios::binary);
  Elf64_Ehdr header{};
  if (!file.read(reinterpret_cast<char *>(&header), sizeof header) ||
      std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
    return false;
  file.seekg(std::streamoff(header.e_phoff));
  for (unsigned index = 0; index < header.e_phnum; ++index)
    if (Elf64_Phdr segment{}; !file.read(reinterpret_cast<char *>(&segment), sizeof segment) ||
                              segment.p_type == PT_INTERP)
      return false;
  return true;
}

bool changesIdentity(const fs::path &program) {
  struct stat status{};
  return ::stat(program.c_str(), &status) == 0 &&
         (((status.st_mode & S_ISUID) && status.st_uid != ::getuid()) ||
          ((status.st_mode & S_ISGID) && status.st_gid != ::getgid()));
}

} // namespace

bool namesPlainProgram(const std::string &word) {
  const fs::path file = executableFor(word);
  char magic[SELFMAG] = {};
  std::ifstream(file, std::ios::binary).read(magic, SELFMAG);
  return std::memcmp(magic, ELFMAG, SELFMAG) == 0 && !isLauncher(file.native());
}

bool canBePreloaded(const std::string &library) {
  return library.find_first_of(": ") == std::string::npos;
}

void preloadLibrary(const std::string &library) {
  append("LD_PRELOAD", library);
  // AddressSanitizer would end a program in which another library comes first.
  append("ASAN_OPTIONS", "verify_asan_link_order=0");
}

void preloadRuntime(const std::vector<std::string> &command) {
  // The runtime is named too, so that it comes before the program's OpenMP library.
  for (const char *name : {"pragmeter/preload.so", "libpragmeter.so.1"}) {
    const std::string library = installPrefix() / "lib" / name;
    if (!fs::exists(library))
      throw InputError("--preload needs " + library + "; install Pragmeter again");
    if (!canBePreloaded(library))
      throw InputError("LD_PRELOAD cannot hold the space or colon in " + library +
                       "; for --preload, move Pragmeter to a path without one");
    preloadLibrary(library);
  }
  ::setenv(namedProgramVariable, std::string(baseNameOf(programIn(command))).c_str(), 1);
}

std::string whyPreloadingFailed(const std::vector<std::string> &command) {
  const std::string program = programIn(command);
  const fs::path file = program.empty() ? "" : executableFor(program);
  if (isStatic(file))
    return program + " is linked statically, so nothing can be preloaded into it; link it without "
                     "-static, or build it with pragmeter-cc";
  if (changesIdentity(file))
    return program + " is set-user-id or set-group-id, so nothing can be preloaded into it; run a "
                     "copy without that bit";
  return "it ran only shells, launchers and their utilities, or programs that are static, "
         "set-user-id, started without LD_PRELOAD, or built with Pragmeter and entered no region";
}

} // namespace pragmeter
