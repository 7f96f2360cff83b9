#include "runtime/preload/Program.h"

#include "runtime/preload/Hooks.h"
#include "runtime/process/Bystanders.h"
#include "runtime/process/Process.h"
#include "runtime/system/Environment.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/threads/ThreadState.h"
#include "support/StableHash.h"

#include <climits>
#include <sys/auxv.h>
#include <unistd.h>

#pragma GCC visibility push(default)
extern "C" [[gnu::weak]] const char pragmeter_is_preloaded;
extern "C" [[gnu::weak]] void __sanitizer_print_stack_trace();
#pragma GCC visibility pop

namespace pragmeter {
namespace {

/// A process that starts another program sooner than this has only been on the way to it.
constexpr uint64_t longestLaunch = 1'000'000'000;

constinit pragmeter_site site = makeSite(PRAGMETER_SITE_BLOCK);
constinit std::atomic<pid_t> enteredIn = 0;
/// The first thread's, which is never freed.
constinit std::atomic<const Node *> region = nullptr;

bool opensRegions(std::string_view symbol) {
  return symbol.starts_with("pragmeter_start") || symbol.starts_with("pragmeter_begin") ||
         symbol.starts_with("pragmeter_f_") || symbol.starts_with("pw_start_collector");
}

bool isOwnProgram() { return region && isOwnProcess(); }

} // namespace

bool wrapsProgram() {
  static constinit std::atomic<int> known = -1;
  if (known < 0)
    known = &pragmeter_is_preloaded && !findImport(opensRegions, "libpragmeter");
  return known;
}

bool isBystander() {
  if (!wrapsProgram())
    return false;
  // For a script, this is its interpreter.
  char file[PATH_MAX] = {};
  const ssize_t length = readlink("/proc/self/exe", file, sizeof file - 1);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const char *called = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  const std::string_view path = length > 0 ? file : called ? called : "";
  return isLauncher(path) ||
         (isUtility(path) && environment(namedProgramVariable) != program_invocation_short_name);
}

void enterProgram() {
  if (!&pragmeter_is_preloaded || !isMeasuring() || enteredIn.exchange(getpid()) == getpid())
    return;
  if (!wrapsProgram()) {
    if (!board().life.forked)
      record(Incident::AlreadyMeasured);
    return;
  }
  region = nullptr;
  if (!site.id) {
    const OverheadGuard guard;
    site.name = *program_invocation_short_name ? program_invocation_short_name : "(program)";
    site.id = stableHash(site.name, stableHash("program"));
    // A program may write over its arguments.
    site.name = Arena(Arena::Kind::Private).copy(site.name);
  }
  if (!site.name || site.off || !pragmeter_start(&site, nullptr))
    return;
  rememberCaller(*hot.current, noCaller);
  region = hot.current;
}

} // namespace pragmeter

using namespace pragmeter;

[[gnu::nothrow]] int pragmeter_preload_follows_threads() {
  // A sanitizer's own start of the thread would come after ours, which needs it.
  if (hot.insideRuntime || __sanitizer_print_stack_trace)
    return 0;
  // A library's constructor may start threads before ours has run.
  if (!enteredIn) {
    {
      const OverheadGuard guard;
      startRuntime();
    }
    enterProgram();
  }
  // MPI's helpers do none of the program's work.
  const SiteRecord *current = hot.current->site;
  return isOwnProgram() && !(current && (current->descriptor.flags & PRAGMETER_SITE_MPI));
}

[[gnu::nothrow]] void pragmeter_preload_thread() {
  ThreadState *thread = isOwnProgram() ? attachThread() : nullptr;
  if (!thread || hot.current->parent)
    return;
  const Transition transition(*thread, /*isOutermost=*/true);
  Node &mirror = mirrorOf(*thread, *region);
  thread->counters.read(Operation::Start);
  openMirrors(*thread, mirror, mirror.depth, readClock());
  thread->mirrorsProgram = true;
}

[[gnu::nothrow]] void pragmeter_preload_exit() {
  if (!isOwnProgram())
    return;
  if (hot.thread && mayMeasure() && !hot.thread->transition)
    hot.thread->closeInside(hot.thread->tree.root);
  board().departure = Departure::Finished;
}

[[gnu::nothrow]] void pragmeter_preload_exec() {
  if (isOwnProgram())
    board().departure =
        nanosecondsSinceStart() < longestLaunch ? Departure::Launched : Departure::Finished;
}

[[gnu::nothrow]] void pragmeter_preload_exec_failed() {
  if (isOwnProgram())
    board().departure = Departure::Unannounced;
}
