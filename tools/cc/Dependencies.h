// Adds a file that the compiler never saw to the dependency file that it wrote.
#pragma once

#include "tools/cc/Job.h"

namespace pragmeter {

void addDependency(const Job &job, const std::string &file);

} // namespace pragmeter
