#include "runtime/snapshot/Helpers.h"

#include "runtime/system/Files.h"
#include "runtime/threads/ThreadState.h"

#include <ctime>

namespace pragmeter {
namespace {

/// Empty if the kernel does not tell.
std::optional<uint64_t> runTimeOf(const Subject &subject, const ThreadState &thread) {
  if (const uint64_t ran = thread.ranNanoseconds)
    return ran;
  if (subject.hasDied) // Its pid may be another program's.
    return std::nullopt;
  const std::optional<std::string> times =
      readFile("/proc/" + std::to_string(subject.board.life.pid) + "/task/" +
               std::to_string(thread.ringLink.threadId) + "/schedstat");
  return times ? std::optional(strtoull(times->c_str(), nullptr, 10)) : std::nullopt;
}

} // namespace

void recordRunTime(ThreadState &thread) {
  if (timespec ran{}; thread.mirrorsProgram && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &ran) == 0)
    thread.ranNanoseconds = uint64_t(ran.tv_sec) * 1'000'000'000 + ran.tv_nsec;
}

bool isIdleHelper(const Subject &subject, const ThreadState &thread, const Thread &figures) {
  constexpr uint64_t idleFactor = 100;
  if (!thread.mirrorsProgram || figures.rows.size() != 1)
    return false;
  const std::optional<uint64_t> ran = runTimeOf(subject, thread);
  return ran && *ran * idleFactor < figures.rows[0].nanoseconds;
}

} // namespace pragmeter
