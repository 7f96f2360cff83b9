// Arrays over enumerations that end in `Count`.
#pragma once

#include <array>
#include <cstddef>

namespace pragmeter {

template <typename Enum, typename T> struct PerValue : std::array<T, size_t(Enum::Count)> {
  T &operator[](Enum value) { return this->data()[size_t(value)]; }
  constexpr const T &operator[](Enum value) const { return this->data()[size_t(value)]; }
};

template <typename Enum> constexpr auto valuesOf() {
  std::array<Enum, size_t(Enum::Count)> values{};
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = Enum(i);
  return values;
}

} // namespace pragmeter
