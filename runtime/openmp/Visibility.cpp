#include "runtime/openmp/Visibility.h"

#include "runtime/openmp/Ompt.h"
#include "runtime/process/Postings.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/Loader.h"
#include "runtime/system/Machine.h"
#include "runtime/threads/DeviceHooks.h"
#include "runtime/tree/SiteFilter.h"

#include <algorithm>
#include <array>

// These tell which OpenMP runtime was linked into the program itself.
extern "C" __attribute__((weak)) void GOMP_parallel_start();
extern "C" __attribute__((weak)) void __kmpc_fork_call();

namespace pragmeter {
namespace {

constinit const char *gompObstacle = nullptr;
constinit bool hasStaticGomp = false;
constinit std::atomic<bool> hasPosted = false;

/// Calls that reach libomp first are seen through OMPT.
bool gompCallsBypassUs() {
  void *first = findGlobalSymbol("GOMP_parallel");
  if (!findGlobalSymbol("pragmeter_start"))
    return true;
  void *real = findGlobalSymbol("GOMP_critical_start");
  void *library = real ? libraryAt(real) : nullptr;
  return first == findSymbol(library, "GOMP_parallel") && !findSymbol(library, "__kmpc_fork_call");
}

bool hasLlvmRuntime() {
  return isStaticallyLinked() ? __kmpc_fork_call != nullptr
                              : isLoaded("libomp") || isLoaded("libiomp");
}

const char *whyGompGoesUnseen() {
  if (!hasStaticGomp && !isLoaded("libgomp"))
    return nullptr;
  if (gompObstacle)
    return gompObstacle;
  if (findImport([](std::string_view name) { return name == "GOMP_parallel_end"; }, "libgomp"))
    return "some code starts teams as gcc did before 4.9; build it with a newer compiler";
  // LLVM's runtime may go by libgomp's name, and OMPT then sees its teams.
  if (!isOmptActive() && isBoundTo("GOMP_parallel", "libgomp"))
    return "a library calls libgomp directly; load it without RTLD_DEEPBIND";
  return nullptr;
}

/// One that has neither the tools interface nor libgomp's entry points, or does not use them.
bool hasUnknownRuntime() {
  const bool ofVendor = std::ranges::any_of(
      std::array{"libnvomp", "libpgmp", "libcraymp", "libxlsmp", "libfjomp"}, isLoaded);
  if (ofVendor)
    return !isOmptActive() || hasLlvmRuntime();
  return isDefinedWithout("omp_get_thread_num", {"ompt_start_tool", "GOMP_parallel"}) ||
         (!isOmptActive() && isDefinedWithout("__kmpc_fork_call", {"ompt_start_tool"}));
}

const char *whyTeamsWouldGoUnseen() {
  const char *why = hasLlvmRuntime() ? whyOmptIsSilent() : nullptr;
  if (!why)
    why = whyGompGoesUnseen();
  if (!why && hasUnknownRuntime())
    why = "this OpenMP runtime does not report its teams; turn on its tools interface (OMPT), or "
          "use LLVM's libomp or GNU libgomp";
  return why;
}

} // namespace

void inspectTeamHooks() {
  inspectOmpt();
  // A shared libgomp would export the rest of its functions too.
  hasStaticGomp =
      GOMP_parallel_start && !__kmpc_fork_call && !findGlobalSymbol("GOMP_critical_start");
  if (hasStaticGomp)
    gompObstacle =
        "libgomp cannot be followed when it is linked statically; link its shared library";
  else if (gompCallsBypassUs())
    gompObstacle = "libgomp is called directly; link the program itself with Pragmeter's flag";
}

const char *whyTeamsGoUnseen() {
  // Workers outlive their teams, so a lone thread has led none.
  return livingThreads() != 1 + posterThreads() ? whyTeamsWouldGoUnseen() : nullptr;
}

void postRemarks(bool isAskedFor) noexcept try {
  const char *why = isAskedFor ? whyTeamsGoUnseen() : whyTeamsWouldGoUnseen();
  const Remarks remarks{isAskedFor && !board().life.forked ? noteOnSiteFilter() : "",
                        why ? why : ""};
  if (hasPosted.exchange(why || !remarks.onFilter.empty()) || hasPosted)
    board().remarks.post(pack(remarks));
} catch (const std::bad_alloc &) {
  record(Incident::OutOfMemory);
}

} // namespace pragmeter
