// Shows what the programs will run, defaults included.
#pragma once

#include "tools/kernel/Experiment.h"

namespace pragmeter::kernel {

std::string summarise(const Experiment &experiment);

} // namespace pragmeter::kernel
