// Teams on GNU libgomp, which has no tools interface. The program's calls arrive here through
// GompForwarders.cpp. Nothing here has a destructor, because a thread may end inside a team.
#include "runtime/openmp/GompLibrary.h"
#include "runtime/process/Incidents.h"
#include "runtime/system/PerThread.h"
#include "runtime/threads/Detours.h"
#include "runtime/threads/Teams.h"

#include <alloca.h>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

namespace pragmeter {
namespace {

using Body = void (*)(void *data);
using Copy = void (*)(void *to, void *from);

/// The task that is being created, while libgomp calls its function for copying.
struct NewTask {
  Copy copy;
  size_t originAt;
  TaskOrigin origin;
};

struct GompThread {
  const GompLibrary *library; ///< The one that runs its innermost team.
  const NewTask *newTask;
};
constinit PerThread<GompThread> thisThread;

const GompLibrary &libraryInTeam(const void *code) {
  const GompLibrary *library = thisThread->library;
  return library ? *library : gompLibraryFor(code);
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
  thisThread->library = launch.library;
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

  const GompLibrary *outer = thisThread->library;
  Launch launch{reduces ? *static_cast<void **>(data) : nullptr, body, data,
                beginTeam(threads ? threads : library.mostThreads()), &library};
  const unsigned result = start(runImplicitTask, &launch);
  endWait();
  endTeam(launch.team);
  thisThread->library = outer;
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

// A task belongs to the region that created it, and is work even if it runs inside a barrier.
// libgomp copies a task's data and rewrites its first words, so the origin goes behind the data,
// and each task function gets a thunk of its own that knows it and that place.
constexpr size_t thunkCount = 512;
struct TaskKind {
  std::atomic<Body> body;
  std::atomic<size_t> originAfter; ///< The origin's offset plus 1, or 0 until the slot is ready.
};
constinit TaskKind taskKinds[thunkCount] = {};

[[gnu::noinline]] void runTask(void *data, size_t slot) {
  const TaskKind &kind = taskKinds[slot];
  TaskOrigin origin = 0;
  memcpy(&origin, static_cast<char *>(data) + kind.originAfter - 1, sizeof origin);
  const bool wasWaiting = endWait();
  const bool wasFinished = resumeImplicitTask();
  const bool hasBegun = beginTask(origin);
  kind.body.load(std::memory_order_relaxed)(data);
  if (hasBegun)
    endTask();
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

/// Null if all are taken.
Body thunkFor(Body body, size_t originAt) {
  const uint64_t hash = (reinterpret_cast<uintptr_t>(body) + originAt) * 0x9e3779b97f4a7c15 >> 32;
  for (size_t attempt = 0; attempt < thunkCount; ++attempt) {
    const size_t slot = (hash + attempt) % thunkCount;
    TaskKind &kind = taskKinds[slot];
    if (Body none = nullptr; !kind.body && kind.body.compare_exchange_strong(none, body))
      kind.originAfter = originAt + 1;
    if (kind.body == body && kind.originAfter == originAt + 1)
      return thunkAt<0, thunkCount>(slot);
  }
  record(Incident::TooManyTaskKinds);
  return nullptr;
}

void copyWithOrigin(void *to, void *from) {
  const NewTask &task = *thisThread->newTask;
  task.copy(to, from);
  memcpy(static_cast<char *>(to) + task.originAt, &task.origin, sizeof task.origin);
}

template <typename... Rest>
void spawn(GompFunction function, Body body, void *data, Copy copy, long size, long alignment,
           Rest... rest) {
  const GompLibrary &library = libraryInTeam(reinterpret_cast<const void *>(body));
  auto *real = library.get<void(Body, void *, Copy, long, long, Rest...)>(function);
  // With a function for copying, the size may vary, and only a few sizes can have a thunk.
  const size_t unit = copy ? std::max<size_t>(std::bit_floor(size_t(size)) / 4, 1) : 1;
  const NewTask task{copy, (size + unit - 1) / unit * unit, originOfNewTask()};
  const Body wrapped = library.observed ? thunkFor(body, task.originAt) : nullptr;
  if (!wrapped)
    return real(body, data, copy, size, alignment, rest...);
  const auto grown = long(task.originAt + sizeof task.origin);
  if (copy) {
    const NewTask *outer = std::exchange(thisThread->newTask, &task);
    real(wrapped, data, copyWithOrigin, grown, alignment, rest...);
    thisThread->newTask = outer;
    return;
  }
  size_t room = grown + alignment;
  void *longer = alloca(room);
  std::align(alignment, grown, longer, room);
  if (size)
    memcpy(longer, data, size);
  memcpy(static_cast<char *>(longer) + size, &task.origin, sizeof task.origin);
  real(wrapped, longer, nullptr, grown, alignment, rest...);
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
