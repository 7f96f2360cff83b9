#include "runtime/device/cuda/Replay.h"

#include "runtime/device/Source.h"
#include "runtime/device/cuda/Contexts.h"
#include "runtime/device/cuda/RangeProfiler.h"
#include "runtime/device/sync/Gpu.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/system/Mutex.h"
#include "runtime/system/PerThread.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pragmeter::cupti {
namespace {

/// A device has one profiler at a time, on one of its contexts.
struct Device {
  uint32_t number = 0;
  MetricPlan plan;
  std::optional<RangeProfiler> profiler;
};

struct Replays {
  std::map<uint32_t, Device> devices;
  std::vector<std::string> names; ///< Those of the first device, which the report shows.
  Device *running = nullptr;
};

constinit Mutex replayMutex;
constinit std::atomic<Replays *> replays = nullptr;
constinit PerThread<bool> holdsReplay;

void disableAll() {
  if (replays)
    for (auto &[number, device] : replays.load()->devices)
      device.profiler.reset();
}

void giveUp(const Failure &failure, bool anyCollected) {
  wantsReplay = false;
  disableAll();
  noteDevices((anyCollected ? "GPU metrics are incomplete: " : "GPU metrics are unknown: ") +
              failure.reason);
}

MetricPlan planFor(CUcontext context, uint32_t number) {
  MetricPlan plan = planMetrics(chipOf(context, number), settings().gpuMetrics);
  for (const CheckedMetric &metric : plan.metrics)
    if (!metric.problem.empty())
      noteDevices("GPU metric " + metric.name + " is left out: " + metric.problem);
  if (std::ranges::count(plan.metrics, "", &CheckedMetric::problem) == 0)
    throw Failure{"PRAGMETER_GPU_METRICS names none that this GPU has; check the names with "
                  "pragmeter doctor --gpu-chip"};
  return plan;
}

void startOn(CUcontext context, Replays &all) {
  uint32_t number = 0;
  PRAGMETER_CUPTI_CHECK(cuptiGetDeviceId, context, &number);
  Device &device = all.devices[number];
  device.number = number;
  if (!device.plan.host)
    device.plan = planFor(context, number);
  if (!device.profiler || device.profiler->context != context)
    device.profiler.emplace(context, device.plan);
  device.profiler->start();
  all.running = &device;
}

std::optional<LaunchShape> shapeOf(const ReplayedLaunch &launch, const Gpu *gpu) {
  CUfunction function = launch.function;
  int registers = 0, staticShared = 0, blocks = 0;
  const auto askRegisters = [&] {
    return library.cuFuncGetAttribute(&registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function);
  };
  // A launch also takes a kernel that belongs to no context in place of a function.
  if (askRegisters() &&
      (library.cuKernelGetFunction(&function, reinterpret_cast<CUkernel>(launch.function)) ||
       askRegisters()))
    return std::nullopt;
  library.cuFuncGetAttribute(&staticShared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
  const int threads = int(launch.block[0] * launch.block[1] * launch.block[2]);
  library.cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads,
                                                      launch.dynamicSharedBytes);
  return LaunchShape{launch.grid,
                     launch.block,
                     uint32_t(registers),
                     staticShared + launch.dynamicSharedBytes,
                     {},
                     gpu ? occupancy(gpu->limits, threads, blocks) : -1};
}

/// `values` is empty if the launch was not measured. The kernel is placed at the end of its replay.
void deliver(const ReplayedLaunch &launch, const std::vector<double> &values, uint64_t end) {
  Replays &all = *replays;
  const Device &device = *all.running;
  const Gpu *gpu = gpuNumbered(device.number);
  const std::optional<LaunchShape> shape = shapeOf(launch, gpu);
  const double nanoseconds = values.empty() ? 0 : values.front();
  const bool timed = nanoseconds > 0 && std::isfinite(nanoseconds);
  const uint64_t ticks = timed ? uint64_t(nanoseconds / nanosecondsPerTick()) : 0;

  Delivery delivery;
  const DeviceIndex index = delivery.device(DeviceApi::Cuda, device.number, gpu ? gpu->name : "");
  const KernelName name = delivery.kernelName(launch.name);
  delivery.add(
      KernelRecord{launch.charge, index, name, timed ? end - ticks : 0, timed ? end : 0, shape});
  if (!timed)
    return delivery.note("GPU metrics leave out some launches, for which CUPTI gave no values");
  if (all.names.empty()) {
    all.names = device.plan.names;
    delivery.nameMetrics(all.names, device.plan.passes);
  }
  std::vector<double> shown;
  for (const std::string &metric : all.names) {
    const size_t at = std::ranges::find(device.plan.names, metric) - device.plan.names.begin();
    shown.push_back(at < values.size() ? values[at] : NAN);
  }
  delivery.add(MetricRecord{launch.charge, index, name, shown, nanoseconds});
}

} // namespace

constinit std::atomic<bool> wantsReplay = false;

bool beginReplay(CUcontext context) {
  std::unique_lock lock(replayMutex);
  // A captured launch does not run, and profiling any other would ruin the capture.
  if (!wantsReplay || !context || openCaptures)
    return false;
  if (!replays)
    replays = new Replays;
  try {
    startOn(context, *replays);
  } catch (const Failure &failure) {
    giveUp(failure, !replays.load()->names.empty());
    return false;
  }
  *holdsReplay = true;
  lock.release();
  return true;
}

void endReplay(const std::optional<ReplayedLaunch> &launch) {
  const std::scoped_lock lock(std::adopt_lock, replayMutex);
  *holdsReplay = false;
  RangeProfiler &profiler = *replays.load()->running->profiler;
  std::vector<double> values;
  uint64_t end = 0;
  try {
    profiler.stop();
    end = readClock();
    values = profiler.evaluate();
  } catch (const Failure &failure) {
    giveUp(failure, !replays.load()->names.empty());
  }
  if (launch)
    deliver(*launch, values, end);
}

void abandonReplay() {
  *holdsReplay = false;
  replayMutex.unlock();
}

void suspendReplay(bool forGraph) {
  if (forGraph)
    noteDevices("GPU metrics leave out the kernels of graphs, which cannot be replayed one by one");
  if (!replays || *holdsReplay) // A signal handler may call exit during a launch.
    return;
  const std::scoped_lock lock(replayMutex);
  disableAll();
}

} // namespace pragmeter::cupti
