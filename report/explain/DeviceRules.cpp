// Verdicts on sites that use a GPU.
#include "report/explain/Judge.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "report/figures/Metrics.h"
#include "support/Units.h"

namespace pragmeter {

Judge::Ruling Judge::onDevice() const {
  if (!region.device || region.device->all.empty())
    return std::nullopt;
  const KernelFigures kernels = WorkSummary(report, region.device->all).kernels;
  Explanation result = ofDevice(kernels);
  for (size_t index = 0; index < report.device.metrics.size(); ++index) {
    const std::string &name = report.device.metrics[index];
    const std::optional<double> percent = metricOf(kernels, index);
    const bool isFp64 = name.starts_with("sm__pipe_fp64_cycles_active");
    if (percent && (isFp64 || name.find("throughput") != std::string::npos))
      result.figures.push_back(name.substr(0, name.find('.')) + ' ' + showPercent(*percent / 100));
    if (isFp64 && percent > 10)
      result.advice.emplace(result.advice.begin(),
                            "the FP64 pipe is busy: if the data is float, 'pragmeter check FILE' "
                            "finds the literals and calls that promote it");
  }
  return result;
}

Explanation Judge::ofDevice(const KernelFigures &kernels) const {
  const std::optional<std::string_view> ofKernels = verdictOf(report, kernels),
                                        ofAccount = verdictOf(report, region);
  const double busy = utilisationOf(region).value_or(0);
  if (ofKernels && ofAccount.value_or("GPU-bound") == "GPU-bound")
    return {Limit::Device,
            *ofKernels,
            "its kernels' hardware metrics say so",
            {*ofKernels == "latency-bound"
                 ? "give the GPU more warps: larger grids, or fewer registers for each thread"
             : *ofKernels == "memory-bound"
                 ? "coalesce accesses, and reuse data through shared memory"
                 : "use FP32 where it is enough, and do less arithmetic"},
            busy};
  if (!ofAccount)
    return {Limit::Unknown,
            "cannot tell",
            "its work on the GPU ran on after it, or was not all recorded",
            {"measure a region that waits for the GPU, or give this one 'sync'"}};
  const std::string busyShare =
      "kernels run for " + showPercent(utilisationOf(region)) + " of its time";
  if (const std::optional<double> resident = residentTimeOf(report, region);
      *ofAccount == "transfer-bound")
    return {Limit::Device,
            *ofAccount,
            busyShare + "; with resident data it would take about " + showDuration(resident),
            {"keep the data on the device between steps"},
            1 - ratio(resident, region.totals.time()).value_or(busy)};
  return {Limit::Device,
          *ofAccount,
          busyShare,
          {*ofAccount == "GPU-bound" ? "run with PRAGMETER_GPU_METRICS=sol to see what limits them"
           : *ofAccount == "launch-bound"
               ? "fuse small kernels, use a graph, and allocate once"
               : "overlap the host's work with the GPU's, or move it there"},
          *ofAccount == "GPU-bound" ? 0 : 1 - busy};
}

} // namespace pragmeter
