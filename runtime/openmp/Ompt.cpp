// Teams on LLVM's libomp and Intel's libiomp5, through the OpenMP tools interface.
#include "runtime/openmp/Ompt.h"

#include "runtime/device/offload/Offload.h"
#include "runtime/openmp/Visibility.h"
#include "runtime/process/Process.h"
#include "runtime/system/Environment.h"
#include "runtime/system/Loader.h"
#include "runtime/system/PerThread.h"
#include "runtime/threads/Teams.h"
#include "runtime/threads/ThreadState.h"

extern "C" __attribute__((weak)) void __tsan_init();
extern "C" __attribute__((visibility("hidden"))) ompt_start_tool_result_t *
pragmeterStartTool(unsigned ompVersion, const char *runtimeVersion);

namespace pragmeter {
namespace {

constinit std::atomic<bool> active = false;
constinit std::atomic<const char *> obstacle = nullptr;
constinit ompt_get_task_info_t getTaskInfo = nullptr;
constexpr const char *anotherTool = "another OpenMP tool is attached; run without it";

/// Bits of a task's data. An explicit task has its TaskOrigin above them.
enum TaskState : uint64_t { OfWorker = 1, Waiting = 2, Finished = 4, Explicit = 8, StateBits = 63 };

/// libomp tells twice of an untied task that is put aside.
struct LatestReturn {
  const ompt_data_t *task, *to;
};
constinit PerThread<LatestReturn> latestReturn;

// OpenMP 5.0 has one kind, since deprecated, for the closing barrier and those after worksharing.
constexpr int anyImplicitBarrier = 2, closingBarrier = 9, closingTeamsBarrier = 10;

void onParallelBegin(ompt_data_t *, const ompt_frame_t *, ompt_data_t *parallel,
                     unsigned mostThreads, int, const void *) {
  parallel->ptr = beginTeam(mostThreads);
}

void onParallelEnd(ompt_data_t *parallel, ompt_data_t *, int, const void *) {
  endTeam(static_cast<Team *>(parallel->ptr));
}

// A worker's end of task comes only when its next team starts, so it tells nothing.
void onImplicitTask(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel, ompt_data_t *task,
                    unsigned, unsigned number, int flags) {
  if (endpoint != ompt_scope_begin || !task)
    return;
  auto *team = static_cast<Team *>(parallel ? parallel->ptr : nullptr);
  // A thread's initial task has number 1, but so has the first task of a league's second team.
  const bool worker = number != 0 && (team || !(flags & ompt_task_initial));
  task->value = worker ? uint64_t{OfWorker} : 0;
  if (worker)
    beginImplicitTask(team, number);
}

void onWait(ompt_sync_region_t region, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel,
            ompt_data_t *task, const void *) {
  // For a taskgroup, libomp hands over a copy of the task's data.
  if (region == ompt_sync_region_taskgroup && getTaskInfo)
    getTaskInfo(0, nullptr, &task, nullptr, nullptr, nullptr);
  if (!task)
    return;
  const int kind = region;
  if (endpoint == ompt_scope_begin) {
    const bool closing = kind == closingBarrier || kind == closingTeamsBarrier ||
                         (kind == anyImplicitBarrier && hot.current->openAs == OpenAs::Mirror);
    if (closing && (task->value & OfWorker)) {
      task->value |= Finished;
      finishImplicitTask();
    } else {
      task->value |= Waiting;
      beginWait();
      beginOffloadWait();
    }
  } else if (task->value & Waiting) {
    task->value &= ~uint64_t{Waiting};
    endWait();
    endOffloadWait(true);
  } else if ((task->value & Finished) && kind == anyImplicitBarrier && parallel) {
    task->value &= ~uint64_t{Finished};
    resumeImplicitTask();
  }
}

void onTaskCreate(ompt_data_t *, const ompt_frame_t *, ompt_data_t *task, int flags, int,
                  const void *) {
  if (flags & ompt_task_target)
    createOffloadTask(*task);
  else if (flags & ompt_task_explicit)
    task->value = originOfNewTask() | Explicit;
}

/// A task belongs to the region that created it, and is work even if it runs inside a barrier.
void onTaskSwitch(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  if (!prior || !next)
    return;
  const bool goesOn = status == ompt_task_switch || status == ompt_task_yield;
  const bool returns = isLeaving(prior, next);
  if (goesOn) {
    const LatestReturn latest = std::exchange(*latestReturn, {returns ? prior : nullptr, next});
    if (!returns && latest.task == prior && latest.to == next)
      return;
  }
  if (returns)
    endTask();
  endOffloadWait(false);
  switchOffloadTask(*next);
  if (next->value & Waiting)
    beginOffloadWait();
  if (prior->value & Waiting)
    endWait();
  else if (prior->value & Finished)
    resumeImplicitTask();
  if (goesOn && !returns && (next->value & Explicit))
    beginTask(next->value & ~StateBits, next, prior);
  else if (next->value & Waiting)
    beginWait();
  else if (next->value & Finished)
    finishImplicitTask();
}

int initialise(ompt_function_lookup_t lookUp, int, ompt_data_t *) {
  const auto setCallback = reinterpret_cast<ompt_set_callback_t>(lookUp("ompt_set_callback"));
  getTaskInfo = reinterpret_cast<ompt_get_task_info_t>(lookUp("ompt_get_task_info"));
  const auto set = [&](ompt_callbacks_t event, auto *callback) {
    return setCallback &&
           setCallback(event, reinterpret_cast<ompt_callback_t>(callback)) == ompt_set_always;
  };
  active = set(ompt_callback_parallel_begin, onParallelBegin) &&
           set(ompt_callback_parallel_end, onParallelEnd) &&
           set(ompt_callback_implicit_task, onImplicitTask) &&
           set(ompt_callback_sync_region_wait, onWait) &&
           set(ompt_callback_task_create, onTaskCreate) &&
           set(ompt_callback_task_schedule, onTaskSwitch);
  if (active)
    setOffloadCallbacks(setCallback);
  else
    obstacle = "this OpenMP runtime lacks callbacks of the tools interface; use LLVM's libomp";
  const OverheadGuard guard;
  postRemarks(/*isAskedFor=*/false);
  return active;
}

void finalise(ompt_data_t *) {}

const char *reasonToStandBack() {
  const std::string_view setting = environment("OMP_TOOL");
  if (!setting.empty() && setting != "enabled" && setting != "ENABLED")
    return "OMP_TOOL is disabled; unset it";
  if (!environment("OMP_TOOL_LIBRARIES").empty())
    return "OMP_TOOL_LIBRARIES names another tool; unset it";
  // libomp attaches Archer if no other tool asks, and ThreadSanitizer is wrong without it.
  if (__tsan_init)
    return "ThreadSanitizer needs the OpenMP tools interface; measure a build without it";
  return nullptr;
}

} // namespace

void inspectOmpt() {
  if (const char *reason = reasonToStandBack()) {
    obstacle = reason;
  } else if (!isStaticallyLinked()) {
    // libomp's own definition passes the call on to the next one.
    void *first = findGlobalSymbol("ompt_start_tool");
    void *library = first == pragmeterStartTool ? nullptr : libraryAt(first);
    const bool passedOn = library && findSymbol(library, "__kmpc_fork_call") &&
                          library == libraryAt(findSymbol(library, "__kmpc_fork_call"));
    if (!findGlobalSymbol("pragmeter_start"))
      obstacle = "the OpenMP runtime was loaded apart from Pragmeter's; link the program itself "
                 "with Pragmeter's flag";
    else if (first != pragmeterStartTool && !passedOn)
      obstacle = anotherTool;
  }
}

bool isOmptActive() { return active; }
const char *whyOmptIsSilent() { return active ? nullptr : obstacle.load(); }

} // namespace pragmeter

using namespace pragmeter;

ompt_start_tool_result_t *pragmeterStartTool(unsigned ompVersion, const char *runtimeVersion) {
  static constinit ompt_start_tool_result_t tool = {initialise, finalise, {}};
  const OverheadGuard guard;
  const bool measuring = startRuntime();
  // There is room for one tool, and the user asked for any other.
  const auto next =
      reinterpret_cast<decltype(&pragmeterStartTool)>(findNextSymbol("ompt_start_tool"));
  if (auto *other = next ? next(ompVersion, runtimeVersion) : nullptr) {
    obstacle = anotherTool;
    return other;
  }
  return measuring && !reasonToStandBack() ? &tool : nullptr;
}

extern "C" __attribute__((visibility("default"), weak, alias("pragmeterStartTool")))
ompt_start_tool_result_t *
ompt_start_tool(unsigned, const char *);
