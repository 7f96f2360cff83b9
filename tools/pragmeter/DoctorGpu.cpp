// `pragmeter doctor --gpu-chip`: checks metrics against CUPTI's tables of a chip, with no GPU.
#include "runtime/counters/Counters.h"
#include "runtime/device/cuda/library/Diagnosis.h"
#include "runtime/system/Environment.h"
#include "support/Text.h"
#include "support/Units.h"
#include "tools/pragmeter/Commands.h"

#include <cstdlib>
#include <fmt/format.h>

namespace pragmeter {
namespace {

/// Returns whether the chip has them all.
bool show(std::string_view title, const cupti::MetricCheck &check) {
  std::string lines;
  size_t available = 0;
  for (const auto &[name, problem] : check.metrics) {
    available += problem.empty();
    lines += problem.empty() ? fmt::format("  ok           {}\n", name)
                             : wrap("  unavailable  ", printable(name + ": " + problem));
  }
  fmt::print("{}: {}\n{}", title,
             available ? showCountOf(check.passes, "pass", "passes") : "nothing to collect", lines);
  return available == check.metrics.size();
}

} // namespace

int doctorGpuCommand(const std::string &chipName, const std::vector<std::string> &metrics) {
  const std::string chip = cupti::findChip(chipName);
  std::string list;
  for (const std::string &more : metrics)
    list += more + ",";
  const std::string_view setting = trimmed(environment("PRAGMETER_GPU_METRICS"));
  const std::vector<std::string> requested =
      splitEvents(list.empty() && !meansNothing(setting) ? setting : list);

  fmt::print("Metrics of {}. Each kernel runs once for each pass.\n\n", chip);
  if (!requested.empty()) {
    const char *title = list.empty() ? "PRAGMETER_GPU_METRICS" : "Asked for";
    return show(title, cupti::checkMetrics(chip, requested)) ? 0 : 1;
  }
  for (const std::string &group : cupti::metricGroups())
    show(group, cupti::checkMetrics(chip, {group}));
  fmt::print("all: {}\n", showCountOf(cupti::checkMetrics(chip, {"all"}).passes, "pass", "passes"));
  return 0;
}

} // namespace pragmeter
