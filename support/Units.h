// Figures as tables show them. An empty value was not measured, and shows as "-".
#pragma once

#include "support/Sum.h"

#include <optional>
#include <string>
#include <string_view>

namespace pragmeter {

std::string showCount(std::optional<Sum> count);             ///< 79,920
std::string showDuration(std::optional<double> nanoseconds); ///< 31.4 ms
std::string showNumber(std::optional<double> number);        ///< 0.314
std::string showPercent(std::optional<double> fraction);     ///< 31.4%
/// With a decimal prefix: 3.14 GB.
std::string showAmount(std::optional<double> amount, std::string_view unit);
/// "1 rank", "2 ranks".
std::string showCountOf(Sum count, std::string_view one, std::string_view many);

/// The note on a timeline whose buffers were full.
std::string describeDropped(Sum events);

/// In any locale. Empty unless all of `text` is a number.
std::optional<double> readNumber(std::string_view text);

} // namespace pragmeter
