#include "report/explain/Summary.h"

namespace pragmeter {

Summary summaryOf(const Report &, std::span<const Hotspot>) { return {}; }

} // namespace pragmeter
