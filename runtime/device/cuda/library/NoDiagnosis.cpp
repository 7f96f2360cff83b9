#include "runtime/device/cuda/library/Diagnosis.h"
#include "support/InputError.h"

namespace pragmeter::cupti {

std::string describeGpus() { return std::string("unavailable: ") + builtWithoutCuda; }
std::vector<std::string> metricGroups() { return {}; }

std::string findChip(const std::string &) {
  throw InputError(std::string("cannot check GPU metrics: ") + builtWithoutCuda);
}

MetricCheck checkMetrics(const std::string &, const std::vector<std::string> &) { return {}; }

} // namespace pragmeter::cupti
