#include "runtime/counters/papi/Library.h"

#include "runtime/counters/Papi.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/Loader.h"
#include "runtime/system/PerThread.h"
#include "runtime/system/SystemCalls.h"

#include <atomic>
#include <unistd.h>

namespace pragmeter::papi {
namespace {

constinit pid_t loadedIn = 0;
constinit const std::string *problem = nullptr;

struct Registrations {
  pid_t process;
  unsigned count;
  unsigned long threadId;
};
constinit PerThread<Registrations> registrations;

bool startsCounting(std::string_view symbol) {
  return symbol == "PAPI_start" || symbol == "PAPI_ipc" || symbol == "PAPI_epc" ||
         symbol.starts_with("PAPI_hl_") || symbol.starts_with("PAPI_flops") ||
         symbol.starts_with("PAPI_flips") || symbol.starts_with("papif_start") ||
         symbol.starts_with("papif_hl_");
}

/// Never used twice, as a pthread_t is: when a thread ends, PAPI frees every set made under its id.
unsigned long threadId() {
  static constinit std::atomic<unsigned long> last = 0;
  unsigned long &id = registrations->threadId;
  return id ? id : id = ++last;
}

std::string findFunctions() {
  // If the program links libpapi, a second copy would call into the first.
  const bool linked = findGlobalSymbol("PAPI_library_init");
  std::string error;
  void *handle = nullptr;
  for (const char *name : {PRAGMETER_PAPI_PATH, PRAGMETER_PAPI_SONAME})
    if (!linked && !handle)
      handle = loadLibrary(name, error);
  if (isStaticallyLinked())
    return "a static program cannot load PAPI; link it without -static";
  if (!linked && !handle)
    return "PAPI cannot be loaded (" + error + "); install it, or add it to LD_LIBRARY_PATH";
  const auto find = [&](const char *name) {
    void *function = linked ? findGlobalSymbol(name) : findSymbol(handle, name);
    if (!function)
      error = name;
    return function;
  };
  error.clear();
#define PRAGMETER_FIND(name) library.name = reinterpret_cast<decltype(library.name)>(find(#name));
  PRAGMETER_PAPI_FUNCTIONS(PRAGMETER_FIND)
#undef PRAGMETER_FIND
  return error.empty() ? "" : "this libpapi lacks " + error + "; use PAPI " + version();
}

std::string initialise() {
  // A thread can run one set for each component, so ours would make the program's fail.
  if (const char *call = findImport(startsCounting, "libpapi"))
    return std::string("the program uses PAPI itself (") + call +
           "), and the two would disturb each other; build it without those calls";
  if (std::string missing = findFunctions(); !missing.empty())
    return missing;
  int result = library.PAPI_library_init(PAPI_VER_CURRENT);
  if (result == PAPI_EINVAL || (result > 0 && result != PAPI_VER_CURRENT))
    return "the libpapi in this process is not PAPI " + version() +
           ", which Pragmeter was built for; build both against the same PAPI";
  if (result > 0)
    result = library.PAPI_thread_init(threadId);
  if (result == PAPI_OK)
    return {};
  const char *reason = library.PAPI_strerror(result);
  return std::string("PAPI did not start (") + (reason ? reason : "unknown error") +
         "); run papi_component_avail to see why";
}

} // namespace

constinit Library library;

std::string load() {
  // In a forked child, initialising again makes PAPI forget the parent's sets without stopping
  // them.
  if (loadedIn != getpid()) {
    problem = new std::string(initialise());
    loadedIn = getpid();
  }
  return *problem;
}

bool isUsedByProgram() { return findImport(startsCounting, "libpapi"); }

ThreadRegistration::ThreadRegistration() {
  if (registrations->process != getpid())
    *registrations = {getpid(), 0, registrations->threadId};
  if (registrations->count++ == 0)
    library.PAPI_register_thread();
}

ThreadRegistration::~ThreadRegistration() {
  // PAPI keeps the thread that initialised it for good.
  if (--registrations->count == 0 && kernelThreadId() != getpid())
    library.PAPI_unregister_thread();
}

std::string version() {
  return std::to_string(PAPI_VERSION_MAJOR(PAPI_VERSION)) + "." +
         std::to_string(PAPI_VERSION_MINOR(PAPI_VERSION));
}

} // namespace pragmeter::papi
