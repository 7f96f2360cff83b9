// What `pragmeter scale` prints.
#pragma once

#include "report/scale/Scaling.h"

namespace pragmeter {

std::string scalingTable(const Scaling &scaling);
std::string scalingJson(const Scaling &scaling);
/// A line for each size.
std::string scalingCsv(const Scaling &scaling);
/// An SVG file that needs no other. It is in Chart.cpp.
std::string scalingChart(const Scaling &scaling);

constexpr std::string_view chartStart =
    R"(<svg xmlns="http://www.w3.org/2000/svg" class="pragmeter-scale")";
/// Whether a file starts as one of the last three does.
bool isScalingExport(std::string_view start);

} // namespace pragmeter
