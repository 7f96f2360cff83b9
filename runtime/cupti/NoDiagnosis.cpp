#include "profile/InputError.h"
#include "runtime/cupti/Diagnosis.h"

namespace pragmeter::cupti {

std::string describeGpus() { return std::string("unavailable: ") + builtWithoutCuda; }
std::vector<std::string> metricGroups() { return {}; }

std::string findChip(const std::string &) {
  throw InputError(std::string("cannot check GPU metrics: ") + builtWithoutCuda);
}

MetricCheck checkMetrics(const std::string &, const std::vector<std::string> &) { return {}; }

} // namespace pragmeter::cupti
