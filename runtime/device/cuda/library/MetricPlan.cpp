#include "runtime/device/cuda/library/MetricPlan.h"

#include "runtime/counters/Counters.h"
#include "runtime/system/Environment.h"

#include <algorithm>

namespace pragmeter::cupti {
namespace {

#define OF_ELAPSED ".avg.pct_of_peak_sustained_elapsed"
#define OF_ACTIVE ".avg.pct_of_peak_sustained_active"
#define STALL(reason) "smsp__average_warps_issue_stalled_" reason "_per_issue_active.ratio"

constexpr const char *duration = "gpu__time_duration.sum";

/// Of the names that '|' joins, a chip's first counts.
struct Member {
  std::string_view group, alternatives;
};

std::vector<Member> groupMembers() {
  return {
      {"sol", "sm__throughput" OF_ELAPSED},
      {"sol", "gpu__compute_memory_throughput" OF_ELAPSED},
      {"sol", "gpu__dram_throughput" OF_ELAPSED},
      {"fp64", "sm__pipe_fp64_cycles_active" OF_ACTIVE},
      {"fp64", "smsp__sass_thread_inst_executed_op_dadd_pred_on.sum"},
      {"fp64", "smsp__sass_thread_inst_executed_op_dmul_pred_on.sum"},
      {"fp64", "smsp__sass_thread_inst_executed_op_dfma_pred_on.sum"},
      {"memory", "l1tex__t_sector_hit_rate.pct"},
      {"memory", "lts__t_sector_hit_rate.pct"},
      {"memory", "dram__bytes_read.sum|dram__bytes_op_read.sum"},
      {"memory", "dram__bytes_write.sum|dram__bytes_op_write.sum"},
      {"occupancy", "sm__warps_active" OF_ACTIVE},
      {"stalls", STALL("long_scoreboard")},
      {"stalls", STALL("short_scoreboard")},
      {"stalls", STALL("barrier")},
      {"stalls", STALL("wait")},
      {"stalls", STALL("math_pipe_throttle")},
      {"stalls", STALL("mio_throttle")},
      {"stalls", STALL("lg_throttle")},
      {"stalls", STALL("not_selected")},
      {"stalls", STALL("no_instruction")},
      {"stalls", STALL("branch_resolving")},
  };
}

Host openHost(const Chip &chip) {
  PRAGMETER_CUPTI_PARAMETERS(open, Profiler_Host_Initialize, pHostObject);
  open.profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER;
  open.pChipName = chip.name.c_str();
  open.pCounterAvailabilityImage = chip.availability.empty() ? nullptr : chip.availability.data();
  PRAGMETER_CUPTI_CHECK(cuptiProfilerHostInitialize, &open);
  return Host(open.pHostObject);
}

CUptiResult addMetrics(const Host &host, const std::vector<std::string> &names) {
  std::vector<const char *> pointers = pointersTo(names);
  PRAGMETER_CUPTI_PARAMETERS(add, Profiler_Host_ConfigAddMetrics, numMetrics);
  add.pHostObject = host.get();
  add.ppMetricNames = pointers.data();
  add.numMetrics = pointers.size();
  return library.cuptiProfilerHostConfigAddMetrics(&add);
}

/// The counters of links count for a whole device, and the Range Profiler reads a context's.
bool isDeviceWide(const Host &host, const std::string &name) {
  // The unit may follow the name of a set, as in NVLRX.TriageCompute.nvlrx__bytes.sum.
  std::string_view unit = std::string_view(name).substr(0, name.find("__"));
  unit.remove_prefix(unit.rfind('.') + 1);
  if (unit == "nvlrx" || unit == "nvltx" || unit == "pcie" || unit == "ctc")
    return true;
  if (library.cuptiVersion < cupti13_1)
    return false;
  // That release added the scope, and knows of some such counters in other units too.
  struct Properties {
    size_t structSize;
    void *reserved;
    CUpti_Profiler_Host_Object *host;
    const char *name, *description, *unit, *dimension;
    CUpti_MetricType type;
    uint32_t scope;
  } ask{sizeof ask, nullptr, host.get(), name.c_str(), nullptr, nullptr, nullptr, {}, 0};
  constexpr uint32_t deviceScope = 1;
  return library.cuptiProfilerHostGetMetricProperties(
             reinterpret_cast<CUpti_Profiler_Host_GetMetricProperties_Params *>(&ask)) ==
             CUPTI_SUCCESS &&
         ask.scope == deviceScope;
}

class Planner {
public:
  explicit Planner(const Chip &chip) : chip(chip), trial(openHost(chip)) {
    plan.names.emplace_back(duration);
  }

  void request(const std::string &name) {
    const std::string lower = settingWord(name);
    const std::string_view group = lower == "speed-of-light" ? "sol" : std::string_view(lower);
    bool isGroup = false;
    for (const Member &member : groupMembers())
      if (group == member.group || group == "all") {
        isGroup = true;
        add(splitEvents(member.alternatives));
      }
    if (!isGroup)
      add({name});
  }

  MetricPlan finish() && {
    plan.host = openHost(chip);
    check(addMetrics(plan.host, plan.names), "cuptiProfilerHostConfigAddMetrics");
    PRAGMETER_CUPTI_PARAMETERS(size, Profiler_Host_GetConfigImageSize, configImageSize);
    size.pHostObject = plan.host.get();
    PRAGMETER_CUPTI_CHECK(cuptiProfilerHostGetConfigImageSize, &size);
    plan.configuration.resize(size.configImageSize);
    PRAGMETER_CUPTI_PARAMETERS(image, Profiler_Host_GetConfigImage, pConfigImage);
    image.pHostObject = plan.host.get();
    image.configImageSize = plan.configuration.size();
    image.pConfigImage = plan.configuration.data();
    PRAGMETER_CUPTI_CHECK(cuptiProfilerHostGetConfigImage, &image);
    PRAGMETER_CUPTI_PARAMETERS(passes, Profiler_Host_GetNumOfPasses, numOfPasses);
    passes.configImageSize = plan.configuration.size();
    passes.pConfigImage = plan.configuration.data();
    PRAGMETER_CUPTI_CHECK(cuptiProfilerHostGetNumOfPasses, &passes);
    plan.passes = passes.numOfPasses;
    return std::move(plan);
  }

private:
  bool exists(const std::string &name) {
    if (isDeviceWide(trial, name))
      return false;
    if (addMetrics(trial, {name}) == CUPTI_SUCCESS)
      return true;
    trial = openHost(chip); // It keeps the bad name, and would refuse all later ones.
    return false;
  }

  std::string whyNot(const std::string &name) {
    if (isDeviceWide(trial, name))
      return "it counts for the whole device, and CUPTI reads only a context's counters for a "
             "kernel; use the report's copies, or Nsight Systems";
    const std::string base = name.substr(0, name.find('.'));
    for (const char *suffix : {".sum", ".pct", ".ratio", OF_ELAPSED})
      if (exists(base + suffix))
        return "it needs a valid suffix, as in " + base + suffix;
    std::string reason = chip.name + " has no such metric";
    if (name.find("__") == name.npos)
      reason += "; the groups are sol, fp64, memory, occupancy, stalls and all";
    return reason;
  }

  void add(const std::vector<std::string> &alternatives) {
    const auto found = std::ranges::find_if(alternatives, [&](auto &one) { return exists(one); });
    const bool available = found != alternatives.end();
    const std::string &name = available ? *found : alternatives.front();
    if (std::ranges::count(plan.metrics, name, &CheckedMetric::name))
      return;
    plan.metrics.push_back({name, available ? "" : whyNot(name)});
    if (available && name != duration)
      plan.names.push_back(name);
  }

  const Chip &chip;
  Host trial;
  MetricPlan plan;
};

} // namespace

void HostDeleter::operator()(CUpti_Profiler_Host_Object *host) const {
  PRAGMETER_CUPTI_PARAMETERS(close, Profiler_Host_Deinitialize, pHostObject);
  close.pHostObject = host;
  library.cuptiProfilerHostDeinitialize(&close);
}

MetricPlan planMetrics(const Chip &chip, const std::vector<std::string> &requested) {
  Planner planner(chip);
  for (const std::string &name : requested)
    planner.request(name);
  return std::move(planner).finish();
}

std::vector<std::string> metricGroups() {
  std::vector<std::string> groups;
  for (const Member &member : groupMembers())
    if (groups.empty() || groups.back() != member.group)
      groups.emplace_back(member.group);
  return groups;
}

Chip chipOf(CUcontext context, uint32_t device) {
  loadProfiler();
  PRAGMETER_CUPTI_PARAMETERS(initialise, Profiler_Initialize, pPriv);
  PRAGMETER_CUPTI_CHECK(cuptiProfilerInitialize, &initialise);
  PRAGMETER_CUPTI_PARAMETERS(name, Device_GetChipName, pChipName);
  name.deviceIndex = device;
  PRAGMETER_CUPTI_CHECK(cuptiDeviceGetChipName, &name);
  Chip chip{name.pChipName, {}};

  PRAGMETER_CUPTI_PARAMETERS(ask, Profiler_GetCounterAvailability, pCounterAvailabilityImage);
  ask.ctx = context;
  PRAGMETER_CUPTI_CHECK(cuptiProfilerGetCounterAvailability, &ask);
  chip.availability.resize(ask.counterAvailabilityImageSize);
  ask.pCounterAvailabilityImage = chip.availability.data();
  PRAGMETER_CUPTI_CHECK(cuptiProfilerGetCounterAvailability, &ask);
  return chip;
}

std::vector<const char *> pointersTo(const std::vector<std::string> &names) {
  std::vector<const char *> pointers;
  pointers.reserve(names.size());
  for (const std::string &name : names)
    pointers.push_back(name.c_str());
  return pointers;
}

} // namespace pragmeter::cupti
