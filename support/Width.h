// How wide tables may be.
#pragma once

#include "support/Text.h"

namespace pragmeter {

constexpr size_t fewestColumns = 60;

/// A command sets it to its terminal's width before it prints. Prose keeps within reportColumns.
inline size_t tableColumns = reportColumns;

} // namespace pragmeter
