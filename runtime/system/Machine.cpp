#include "runtime/system/Machine.h"

#include "runtime/system/Environment.h"
#include "runtime/system/Files.h"
#include "runtime/system/SystemCalls.h"

#include <cerrno>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pragmeter {
namespace {

/// Not from /proc/cpuinfo, which takes milliseconds on a large node.
std::string processorName() {
#ifdef __x86_64__
  unsigned words[13] = {}, signature = 0, unused = 0;
  for (unsigned leaf = 0, *part = words; leaf < 3; ++leaf, part += 4)
    __get_cpuid(0x80000002 + leaf, part, part + 1, part + 2, part + 3);
  __get_cpuid(1, &signature, &unused, &unused, &unused);
  std::string name = reinterpret_cast<const char *>(words);
  name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
  // Virtual machines give one name to several generations.
  return name + " (" + std::to_string(signature) + ")";
#else
  const std::string id =
      readFile("/sys/devices/system/cpu/cpu0/regs/identification/midr_el1").value_or("unknown");
  return id.substr(0, id.find('\n'));
#endif
}

} // namespace

std::string describeMachine() {
  return processorName() + " x " + std::to_string(sysconf(_SC_NPROCESSORS_CONF));
}

long livingThreads() {
  struct stat tasks{};
  if (!readStatus("/proc/self/task", tasks))
    return 0;
  // A main thread that has called pthread_exit is still listed, but has lost its memory.
  char unused = 0;
  return long(tasks.st_nlink) - 2 - (readlink("/proc/self/exe", &unused, 1) < 0 && errno == ENOENT);
}

std::string userCacheDirectory() {
  if (const std::string cache(environment("XDG_CACHE_HOME")); !cache.empty())
    return cache + "/pragmeter";
  const std::string home(environment("HOME"));
  return home.empty() ? "" : home + "/.cache/pragmeter";
}

std::string cachedPeaksPath(const std::string &directory) {
  return directory.empty() ? "" : directory + '/' + safeInFileName(describeMachine()) + ".peaks";
}

} // namespace pragmeter
