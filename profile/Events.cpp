#include "profile/Events.h"

#include "support/Text.h"
#include "support/Units.h"

#include <algorithm>

namespace pragmeter {

size_t indexOfEvent(std::span<const Event> events, std::string_view name) {
  return std::ranges::find(events, name, &Event::name) - events.begin();
}

UnitConversion conversionOf(const Event &event) {
  constexpr std::pair<std::string_view, UnitConversion> conversions[] = {
      {"ns", {"ns", 1}},   {"us", {"ns", 1e3}}, {"ms", {"ns", 1e6}}, {"s", {"ns", 1e9}},
      {"nJ", {"J", 1e-9}}, {"uJ", {"J", 1e-6}}, {"mJ", {"J", 1e-3}}, {"J", {"J", 1}},
      {"uW", {"W", 1e-6}}, {"mW", {"W", 1e-3}}, {"W", {"W", 1}}};
  for (const auto &[unit, conversion] : conversions)
    if (unit == event.unit)
      return conversion;
  return {};
}

std::string showCounter(const Event &event, std::optional<Sum> value) {
  const auto [unit, factor] = conversionOf(event);
  if (!value || unit.empty() || *value < 0)
    return showCount(value) + (value && !event.unit.empty() ? " " + printable(event.unit) : "");
  const double converted = double(*value) * factor;
  return unit == "ns" ? showDuration(converted) : showAmount(converted, unit);
}

std::string_view describeEvent(const Event &event) {
  if (event.isGauge())
    return "the highest reading at a start or stop of the region, or of one inside it";
  if (event.scope == EventScope::Node)
    return "counted for the whole node while the region was open; the largest of a node's "
           "processes, summed over nodes";
  if (event.scope == EventScope::Process)
    return "counted for the whole process while any thread was in the region, and summed over "
           "processes";
  return "summed over threads and ranks";
}

} // namespace pragmeter
