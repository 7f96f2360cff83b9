// Teams on GNU libgomp, which has no tools interface. The program's calls arrive here through
// GompForwarders.cpp. Nothing here has a destructor, because a thread may end inside a team.
#include "runtime/openmp/GompLibrary.h"
#include "runtime/process/Incidents.h"
#include "runtime/threads/Teams.h"

#include <type_traits>

namespace pragmeter {
namespace {

using Body = void (*)(void *data);
using Copy = void (*)(void *to, void *from);

/// The library that runs this thread's innermost team.
constinit thread_local const GompLibrary *teamLibrary __attribute__((tls_model("initial-exec"))) =
    nullptr;

const GompLibrary &libraryInTeam(const void *code) {
  return teamLibrary ? *teamLibrary : gompLibraryFor(code);
}

struct alignas(cacheLine) Launch {
  void *reductions; ///< GOMP_parallel_reductions reads the first word of the body's data.
  Body body;
  void *data;
  Team *team;
  const GompLibrary *library;
};

void runImplicitTask(void *argument) {
  const Launch launch = *static_cast<const Launch *>(argument);
  const int number = launch.library->threadNumber();
  teamLibrary = launch.library;
  if (number != 0)
    beginImplicitTask(launch.team, number);
  launch.body(launch.data);
  if (number != 0)
    finishImplicitTask();
  else
    beginWait();
}

/// Only GOMP_parallel_reductions returns a value; the others leave an unused one.
template <typename... Rest>
unsigned runTeam(GompFunction function, Body body, void *data, unsigned threads, Rest... rest) {
  const GompLibrary &library = gompLibraryFor(reinterpret_cast<const void *>(body));
  const bool reduces = function == GompFunction::GOMP_parallel_reductions;
  const auto start = [&](Body first, void *second) -> unsigned {
    if (reduces)
      return library.get<unsigned(Body, void *, unsigned, Rest...)>(function)(first, second,
                                                                              threads, rest...);
    library.get<void(Body, void *, unsigned, Rest...)>(function)(first, second, threads, rest...);
    return 0;
  };
  if (!library.observed)
    return start(body, data);

  const GompLibrary *outer = teamLibrary;
  Launch launch{reduces ? *static_cast<void **>(data) : nullptr, body, data,
                beginTeam(threads ? threads : library.mostThreads()), &library};
  const unsigned result = start(runImplicitTask, &launch);
  endWait();
  endTeam(launch.team);
  teamLibrary = outer;
  return result;
}

template <typename Result, typename... Arguments>
Result wait(GompFunction function, const void *caller, Arguments... arguments) {
  const GompLibrary &library = libraryInTeam(caller);
  auto *real = library.get<Result(Arguments...)>(function);
  if (!library.observed)
    return real(arguments...);
  beginWait();
  if constexpr (std::is_void_v<Result>) {
    real(arguments...);
    endWait();
  } else {
    const Result result = real(arguments...);
    endWait();
    return result;
  }
}

// A task that runs inside a barrier is work, not waiting. libgomp copies and rewrites a task's
// data, so each task function gets a thunk of its own that knows it.
constexpr size_t thunkCount = 512;
constinit std::atomic<Body> taskBodies[thunkCount] = {};

[[gnu::noinline]] void runTask(void *data, size_t slot) {
  const bool wasWaiting = endWait();
  const bool wasFinished = resumeImplicitTask();
  taskBodies[slot].load(std::memory_order_relaxed)(data);
  if (wasFinished)
    finishImplicitTask();
  if (wasWaiting)
    beginWait();
}

template <size_t slot> void thunk(void *data) { runTask(data, slot); }

/// A search in place of a table, which the loader would have to relocate at every start-up.
template <size_t first, size_t count> Body thunkAt(size_t slot) {
  if constexpr (count == 1)
    return thunk<first>;
  else
    return slot < first + count / 2 ? thunkAt<first, count / 2>(slot)
                                    : thunkAt<first + count / 2, count / 2>(slot);
}

Body thunkFor(Body body) {
  const uint64_t hash = reinterpret_cast<uintptr_t>(body) * 0x9e3779b97f4a7c15 >> 32;
  for (size_t attempt = 0; attempt < thunkCount; ++attempt) {
    const size_t slot = (hash + attempt) % thunkCount;
    Body owner = taskBodies[slot].load(std::memory_order_relaxed);
    if (owner == body || (!owner && taskBodies[slot].compare_exchange_strong(owner, body)) ||
        owner == body)
      return thunkAt<0, thunkCount>(slot);
  }
  record(Incident::TooManyTaskKinds);
  return body;
}

template <typename... Rest> void spawn(GompFunction function, Body body, Rest... rest) {
  const GompLibrary &library = libraryInTeam(reinterpret_cast<const void *>(body));
  library.get<void(Body, Rest...)>(function)(library.observed ? thunkFor(body) : body, rest...);
}

} // namespace
} // namespace pragmeter

using namespace pragmeter;

#pragma GCC visibility push(default)
extern "C" {

void pragmeter_GOMP_parallel(Body body, void *data, unsigned threads, unsigned flags) {
  runTeam(GompFunction::GOMP_parallel, body, data, threads, flags);
}

unsigned pragmeter_GOMP_parallel_reductions(Body body, void *data, unsigned threads,
                                            unsigned flags) {
  return runTeam(GompFunction::GOMP_parallel_reductions, body, data, threads, flags);
}

void pragmeter_GOMP_parallel_sections(Body body, void *data, unsigned threads, unsigned count,
                                      unsigned flags) {
  runTeam(GompFunction::GOMP_parallel_sections, body, data, threads, count, flags);
}

#define PRAGMETER_CHUNKED_LOOP(name)                                                               \
  void pragmeter_##name(Body body, void *data, unsigned threads, long start, long end, long step,  \
                        long chunk, unsigned flags) {                                              \
    runTeam(GompFunction::name, body, data, threads, start, end, step, chunk, flags);              \
  }
PRAGMETER_CHUNKED_LOOP(GOMP_parallel_loop_static)
PRAGMETER_CHUNKED_LOOP(GOMP_parallel_loop_dynamic)
PRAGMETER_CHUNKED_LOOP(GOMP_parallel_loop_guided)
PRAGMETER_CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_dynamic)
PRAGMETER_CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_guided)

#define PRAGMETER_RUNTIME_LOOP(name)                                                               \
  void pragmeter_##name(Body body, void *data, unsigned threads, long start, long end, long step,  \
                        unsigned flags) {                                                          \
    runTeam(GompFunction::name, body, data, threads, start, end, step, flags);                     \
  }
PRAGMETER_RUNTIME_LOOP(GOMP_parallel_loop_runtime)
PRAGMETER_RUNTIME_LOOP(GOMP_parallel_loop_nonmonotonic_runtime)
PRAGMETER_RUNTIME_LOOP(GOMP_parallel_loop_maybe_nonmonotonic_runtime)

#define PRAGMETER_BARRIER(Result, name)                                                            \
  Result pragmeter_##name() {                                                                      \
    return wait<Result>(GompFunction::name, __builtin_return_address(0));                          \
  }
PRAGMETER_BARRIER(void, GOMP_barrier)
PRAGMETER_BARRIER(bool, GOMP_barrier_cancel)
PRAGMETER_BARRIER(void, GOMP_loop_end)
PRAGMETER_BARRIER(bool, GOMP_loop_end_cancel)
PRAGMETER_BARRIER(void, GOMP_sections_end)
PRAGMETER_BARRIER(bool, GOMP_sections_end_cancel)
PRAGMETER_BARRIER(void *, GOMP_single_copy_start)
PRAGMETER_BARRIER(void, GOMP_taskwait)
PRAGMETER_BARRIER(void, GOMP_taskgroup_end)

void pragmeter_GOMP_single_copy_end(void *data) {
  wait<void>(GompFunction::GOMP_single_copy_end, __builtin_return_address(0), data);
}

// Older compilers pass fewer arguments, and `flags` then keeps libgomp from using the rest.
void pragmeter_GOMP_task(Body body, void *data, Copy copy, long size, long alignment, bool defer,
                         unsigned flags, void **dependences, int priority, void *detach) {
  spawn(GompFunction::GOMP_task, body, data, copy, size, alignment, defer, flags, dependences,
        priority, detach);
}

#define PRAGMETER_TASKLOOP(name, Bound)                                                            \
  void pragmeter_##name(Body body, void *data, Copy copy, long size, long alignment,               \
                        unsigned flags, unsigned long tasks, int priority, Bound start, Bound end, \
                        Bound step) {                                                              \
    spawn(GompFunction::name, body, data, copy, size, alignment, flags, tasks, priority, start,    \
          end, step);                                                                              \
  }
PRAGMETER_TASKLOOP(GOMP_taskloop, long)
PRAGMETER_TASKLOOP(GOMP_taskloop_ull, unsigned long long)
}
#pragma GCC visibility pop
