#include "tools/loops/Extent.h"

#include <algorithm>

namespace pragmeter::loops {

double medianOf(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

Extent::Extent(std::vector<int64_t> addresses) {
  constexpr size_t fewest = 5;
  if (addresses.size() < fewest)
    return;
  std::ranges::sort(addresses);
  addresses.erase(std::ranges::unique(addresses).begin(), addresses.end());
  std::vector<double> gaps;
  for (size_t index = 1; index < addresses.size(); ++index)
    gaps.push_back(double(addresses[index] - addresses[index - 1]));
  std::ranges::sort(gaps);
  // Within an array the gaps are exponential, and one in 10,000 is seven times their third
  // quartile. Samples in step with the program come in bunches, hence the quartile and not the
  // median.
  const double usual = gaps.empty() ? 0 : gaps[(gaps.size() - 1) * 3 / 4];
  constexpr double widestGap = 10, leastMargin = 4;
  const double margin = std::max(usual / 3, leastMargin);
  for (const int64_t address : addresses) {
    const auto at = double(address);
    if (stretches.empty() || at - stretches.back().end > widestGap * usual)
      stretches.push_back({at - margin, at});
    stretches.back().end = at + margin;
  }
}

double Extent::bytes() const {
  double sum = 0;
  for (const Stretch &stretch : stretches)
    sum += stretch.end - stretch.begin;
  return sum;
}

bool Extent::overlaps(const Extent &other) const {
  Extent both = *this;
  both.add(other);
  const double common = bytes() + other.bytes() - both.bytes();
  return common > std::min(bytes(), other.bytes()) / 2;
}

void Extent::add(const Extent &other) {
  std::vector<Stretch> all = std::move(stretches);
  all.insert(all.end(), other.stretches.begin(), other.stretches.end());
  std::ranges::sort(all, {}, &Stretch::begin);
  stretches.clear();
  for (const Stretch &stretch : all)
    if (stretches.empty() || stretch.begin > stretches.back().end)
      stretches.push_back(stretch);
    else
      stretches.back().end = std::max(stretches.back().end, stretch.end);
}

} // namespace pragmeter::loops
