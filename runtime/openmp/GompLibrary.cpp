#include "runtime/openmp/GompLibrary.h"

#include "runtime/process/Process.h"
#include "runtime/system/Files.h"
#include "runtime/system/Loader.h"
#include "runtime/system/PerThread.h"
#include "runtime/threads/ThreadState.h"

#include <unistd.h>

namespace pragmeter {
namespace {

/// Every libgomp has this, and we do not.
constexpr const char *landmark = "GOMP_critical_start";

constexpr const char *names[] = {
#define PRAGMETER_GOMP(name) #name,
#include "runtime/openmp/GompFunctions.inc"
};

constinit std::atomic<const GompLibrary *> known = nullptr;
constinit std::atomic<const GompLibrary *> global = nullptr;

struct Remembered {
  const void *code;
  const GompLibrary *library;
};
constexpr size_t rememberedCount = 8;
constinit PerThread<std::array<Remembered, rememberedCount>> remembered;

/// Two threads may each make a copy, which does no harm.
const GompLibrary &describe(void *handle) {
  for (const GompLibrary *library = known; library; library = library->next)
    if (library->handle == handle)
      return *library;
  auto *library = new GompLibrary{};
  for (size_t index = 0; index < std::size(names); ++index)
    library->functions[index] = findSymbol(handle, names[index]);
  library->threadNumber = reinterpret_cast<int (*)()>(findSymbol(handle, "omp_get_thread_num"));
  library->mostThreads = reinterpret_cast<int (*)()>(findSymbol(handle, "omp_get_max_threads"));
  library->observed = startRuntime() && library->threadNumber && library->mostThreads &&
                      !findSymbol(handle, "__kmpc_fork_call");
  library->handle = handle;
  library->next = known;
  while (!known.compare_exchange_weak(library->next, library)) {
  }
  return *library;
}

const GompLibrary &resolve(const void *code) {
  const OverheadGuard guard;
  if (void *handle = libraryAt(findGlobalSymbol(landmark)))
    return *(global = &describe(handle));

  void *caller = libraryAt(code);
  void *handle = libraryAt(findSymbol(caller, landmark));
  releaseLibrary(caller);
  if (handle)
    return describe(handle);
  // After a tail call, `code` is the caller's caller.
  if (const GompLibrary *latest = known)
    return *latest;
  // With --as-needed, a linker drops libgomp if our wrappers are all that the program calls.
  std::string error;
  if ((handle = loadLibrary("libgomp.so.1", error)))
    return describe(handle);
  warn("the program calls libgomp, which cannot be loaded: " + error);
  _exit(127); // As the loader would have, had it missed the library itself.
}

} // namespace

const GompLibrary &gompLibraryFor(const void *code) {
  if (const GompLibrary *library = global.load(std::memory_order_acquire)) [[likely]]
    return *library;
  const uint64_t hash = reinterpret_cast<uintptr_t>(code) * 0x9e3779b97f4a7c15;
  Remembered &entry = (*remembered)[(hash >> 32) % rememberedCount];
  if (entry.code != code)
    entry = {code, &resolve(code)};
  return *entry.library;
}

} // namespace pragmeter
