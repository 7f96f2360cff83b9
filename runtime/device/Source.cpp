#include "runtime/device/Source.h"

#include "runtime/core/Files.h"

namespace pragmeter {

void noteDevices(std::string_view text) { warn(std::string(text)); }

} // namespace pragmeter
