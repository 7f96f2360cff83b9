#include "tools/cc/GccPlugin.h"

#include "runtime/system/Machine.h"
#include "support/StableHash.h"
#include "support/commands/Files.h"
#include "support/commands/Strings.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr unsigned oldestGcc = 11;

/// What stands behind a wrapper such as mpif90, whose own flags and libraries do not suit a plugin.
struct Gcc {
  std::string driver;
  fs::path headers;
  std::string identity; ///< Differs between any two builds of GCC.
};

Gcc gccBehind(const Words &compiler) {
  Gcc gcc;
  std::string directory;
  for (const std::string &line :
       support::split(ask(compiler + Words{"-v", "-print-file-name=plugin"}), '\n'))
    if (std::string_view rest = line; support::consume(rest, "COLLECT_GCC="))
      gcc.driver = rest;
    else if (line.ends_with("plugin"))
      directory = line;
  gcc.headers = (fs::path(directory) / "include").lexically_normal();
  gcc.identity =
      gcc.headers.native() + support::readFile(gcc.headers / "plugin-version.h").value_or("");
  return gcc;
}

bool changedWithin(const fs::path &file, std::chrono::seconds span) {
  std::error_code missing;
  const fs::file_time_type changed = fs::last_write_time(file, missing);
  return !missing && fs::file_time_type::clock::now() - changed < span;
}

class Cache {
public:
  Cache(Gcc gcc, unsigned major, const fs::path &prefix)
      : gcc(std::move(gcc)), major(major), source(prefix / "share/pragmeter/gcc-plugin/Whole.cpp"),
        root(userCacheDirectory()),
        directory(root / ("gcc-" + std::to_string(major) + "-" +
                          std::to_string(stableHash(this->gcc.identity +
                                                    support::readFile(source).value_or(""))))) {}

  std::optional<std::string> plugin() const {
    // GCC takes the name in -fplugin-arg-NAME from that of the file.
    std::string path = fs::absolute(directory / "pragmeter.so");
    std::error_code ignored;
    if (isWhole(path))
      return path;
    if (!root.empty())
      fs::create_directories(directory, ignored);
    const int lock =
        root.empty() ? -1 : open((directory / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    if (lock < 0) {
      warn("its plugin cannot be kept in '" + root.native() +
           "'; set XDG_CACHE_HOME to a directory that you can write to");
      return std::nullopt;
    }
    // Where a file system has no locks, several build it, and each puts it in place whole.
    flock(lock, LOCK_EX);
    const std::string obstacle = isWhole(path) ? "" : build(path);
    if (!obstacle.empty())
      warnOnce(obstacle);
    close(lock);
    return obstacle.empty() ? std::optional(path) : std::nullopt;
  }

private:
  /// A crash or a full disk may have cut it short, and GCC would then stop every compilation.
  bool isWhole(const fs::path &path) const {
    std::error_code missing;
    const std::string size = std::to_string(fs::file_size(path, missing));
    return !missing && support::readFile(directory / "size") == size;
  }

  /// Returns what stood in the way.
  std::string build(const fs::path &path) const {
    const std::string release = std::to_string(major);
    if (major < oldestGcc)
      return "it needs GCC " + std::to_string(oldestGcc) + " or later";
    if (std::error_code ignored; !fs::exists(gcc.headers / "gcc-plugin.h", ignored))
      return "GCC's headers for plugins are missing; install gcc-" + release +
             "-plugin-dev (Debian, Ubuntu), gcc-plugin-devel (Red Hat) or gcc" + release +
             "-devel (SUSE), or build GCC with --enable-plugin";
    const fs::path log = directory / "build.log";
    // The files of one build need not each fail anew.
    if (const fs::path failure = directory / "failed"; !changedWithin(failure, 1min)) {
      support::writeFile(log, "");
      // A cross compiler makes nothing that it could load, and gfortran may come without C++.
      for (const std::string &builder : {gcc.driver, std::string("c++")})
        if (buildWith(builder, path, log))
          return "";
      checkSignals(); // An interrupted build has not failed.
      support::writeFile(failure, "failed\n");
    }
    return "its plugin does not build or load (see " + log.native() +
           "); that needs g++ and GMP's headers, which are in libgmp-dev or gmp-devel";
  }

  bool buildWith(const std::string &builder, const fs::path &path, const fs::path &log) const {
    const fs::path draft = directory / ("draft-" + std::to_string(getpid()) + ".so");
    const auto succeeds = [&](const Words &command) {
      const std::string output = draft.native() + ".log";
      const int status =
          run(command, {.input = "/dev/null", .output = "/dev/null", .errors = output});
      support::appendToFile(log, command.front() + ":\n" + support::readFile(output).value_or(""));
      fs::remove(output);
      return status == 0;
    };
    bool works = false;
    try {
      const fs::path library = ask({builder, "-print-file-name=libstdc++.so.6"});
      works = succeeds({builder, "-x", "c++", "-std=gnu++17", "-O1", "-w", "-fPIC", "-fno-rtti",
                        "-shared", "-I" + source.parent_path().native(), "-isystem", gcc.headers,
                        source, "-o", draft, "-Wl,--as-needed", "-Xlinker",
                        "-rpath=" + library.parent_path().native(), "-lstdc++"}) &&
              succeeds({gcc.driver, "-fplugin=" + fs::absolute(draft).native(), "-fsyntax-only",
                        "-x", "c", "-"});
    } catch (const StartFailure &failure) {
      support::appendToFile(log, failure.message + '\n');
    }
    if (works) {
      support::writeFile(directory / "size", std::to_string(fs::file_size(draft)));
      fs::rename(draft, path);
    }
    fs::remove(draft);
    return works;
  }

  void warn(const std::string &obstacle) const {
    std::fprintf(stderr, "pragmeter-cc: warning: --work counts nothing with %s: %s\n",
                 gcc.driver.c_str(), obstacle.c_str());
  }

  /// A build is over when nothing has been compiled for a while.
  void warnOnce(const std::string &obstacle) const {
    const fs::path mark = directory / "warned";
    if (!changedWithin(mark, 5min))
      warn(obstacle);
    support::writeFile(mark, obstacle);
  }

  const Gcc gcc;
  const unsigned major;
  const fs::path source, root, directory;
};

} // namespace

std::optional<std::string> gccPluginFor(const Words &compiler, unsigned major,
                                        const fs::path &prefix) {
  return Cache(gccBehind(compiler), major, prefix).plugin();
}

} // namespace pragmeter
