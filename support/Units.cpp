#include "support/Units.h"

#include "support/Format.h"
#include "support/Rounding.h"
#include <clocale>

namespace pragmeter {
namespace {

constexpr const char *notMeasured = "-";

/// From here on, three digits round up to 1000.
constexpr double nextUnit = 999.5;

std::string threeDigits(double value) {
  return fmt::format("{:.{}f}", value, value < 0.9995 ? 3 : value < 9.995 ? 2 : value < 99.95);
}

} // namespace

std::string showCount(std::optional<Sum> count) {
  if (!count)
    return notMeasured;
  constexpr Sum tooLong = 1'000'000'000'000'000;
  if (*count >= tooLong || *count <= -tooLong)
    return fmt::format("{:.3e}", static_cast<double>(*count));
  std::string digits = fmt::format_int(static_cast<int64_t>(*count)).str();
  size_t sign = *count < 0;
  for (size_t end = digits.size(); end > 3 + sign; end -= 3)
    digits.insert(end - 3, ",");
  return digits;
}

std::string describeDropped(Sum events) {
  return "the timeline lacks " + showCountOf(events, "event", "events") +
         ", because its buffers were full; raise PRAGMETER_TRACE_EVENTS, or filter out short "
         "regions";
}

std::optional<double> readNumber(std::string_view text) {
  // std::from_chars would bring libm into the runtime, whose loading slows every program's start.
  const std::string ended(text);
  const locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
  char *end = nullptr;
  const double number = strtod_l(ended.c_str(), &end, classic);
  freelocale(classic);
  return text.empty() || *end ? std::nullopt : std::optional(number);
}

std::string showDuration(std::optional<double> nanoseconds) {
  if (!nanoseconds)
    return notMeasured;
  double value = *nanoseconds;
  if (value < nextUnit)
    return fmt::format("{:.0f} ns", value);
  for (const char *unit : {" us", " ms"}) {
    value /= 1000;
    if (value < nextUnit)
      return threeDigits(value) + unit;
  }
  return showNumber(value / 1000) + " s";
}

std::string showNumber(std::optional<double> number) {
  if (!number)
    return notMeasured;
  if (*number == 0)
    return "0";
  if (*number < 0.001 || *number >= 1e9)
    return fmt::format("{:.2e}", *number);
  return *number < nextUnit ? threeDigits(*number) : showCount(rounded<Sum>(*number));
}

std::string showPercent(std::optional<double> fraction) {
  if (!fraction)
    return notMeasured;
  if (*fraction > 0 && *fraction < 0.0005)
    return "<0.1%";
  if (*fraction < 0 || *fraction >= 10)
    return showNumber(*fraction * 100) + "%";
  return fmt::format("{:.1f}%", *fraction * 100);
}

std::string showAmount(std::optional<double> amount, std::string_view unit) {
  if (!amount)
    return notMeasured;
  double value = *amount;
  if (value < nextUnit)
    return fmt::format("{:.3g} {}", value, unit);
  for (char prefix : std::string_view("kMGTPEZY")) {
    value /= 1000;
    if (value < nextUnit)
      return fmt::format("{} {}{}", threeDigits(value), prefix, unit);
  }
  return fmt::format("{:.2e} {}", *amount, unit);
}

std::string showCountOf(Sum count, std::string_view one, std::string_view many) {
  return showCount(count).append(" ").append(count == 1 ? one : many);
}

} // namespace pragmeter
