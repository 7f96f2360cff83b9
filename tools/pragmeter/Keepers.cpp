#include "tools/pragmeter/Keepers.h"

#include "runtime/system/FamilyFile.h"
#include "runtime/system/Files.h"

#include <chrono>
#include <filesystem>
#include <thread>
#include <unistd.h>

namespace pragmeter {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A keeper that has been stopped never saves. A daemon may run for good.
constexpr auto patience = 10s, patienceWithDaemon = 2s;

void await(int file, bool isOurs, Clock::time_point start) {
  const auto isSaving = [file] {
    return (isHeld(file, firstUnsavedByte) && !isHeld(file, firstStripe)) ||
           (isHeld(file, anyUnsavedByte) && !isHeld(file, familyByte));
  };
  while (isSaving()
             ? Clock::now() < start + patience
             : isOurs && isHeld(file, anyUnsavedByte) && Clock::now() < start + patienceWithDaemon)
    std::this_thread::sleep_for(500us);
}

} // namespace

void awaitKeepers(std::string_view run) {
  const Clock::time_point start = Clock::now();
  std::error_code ignored;
  for (std::filesystem::directory_iterator process("/proc", ignored), end; process != end;
       process.increment(ignored)) {
    // The name that the kernel gives it at exec, and then its own. Unlike the command line, a name
    // can be read while its process hangs.
    const std::string name = readFile(process->path() / "comm").value_or("");
    if (name != "keeper\n" && name != "exe\n" && !name.starts_with("pragmeter-keep"))
      continue;
    const std::string words = readFile(process->path() / "cmdline").value_or("");
    if (words.c_str() != std::string_view(keeperName))
      continue;
    const std::string descriptor = words.c_str() + words.find('\0') + 1;
    const int file = open((process->path() / "fd" / descriptor).c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0)
      continue;
    await(file, !run.empty() && words.ends_with('\0' + std::string(run) + '\0'), start);
    close(file);
  }
}

} // namespace pragmeter
