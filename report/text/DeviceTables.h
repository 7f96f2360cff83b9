// The tables of device figures, which docs/time-account.md explains.
#pragma once

#include "report/text/RegionTable.h"

namespace pragmeter {

constexpr size_t deviceLabelRoom = 34;

/// For the main table. Adds nothing to the report of a program that used no device.
void addDeviceColumns(RegionTable &table, const Report &report);
std::string deviceTables(const Tree &tree);
/// By kernel, device or site, if the report asks for that.
std::string deviceBreakdown(const Report &report);

} // namespace pragmeter
