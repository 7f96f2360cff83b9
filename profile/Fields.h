// What the columns of RowFields.inc mean.
#pragma once

#include "profile/Events.h"
#include "profile/Work.h"

#include <algorithm>
#include <cstdint>
#include <type_traits>

namespace pragmeter {

/// A sum that is known only if every row gave its part.
struct PartialSum {
  Sum sum = 0;
  uint64_t parts = 0;

  void add(const PartialSum &other, Combining combining = Combining::Sum) {
    if (other.parts)
      sum = parts && combining == Combining::Max ? std::max(sum, other.sum) : sum + other.sum;
    parts += other.parts;
  }
  template <typename T>
  void add(const std::optional<T> &part, Combining combining = Combining::Sum) {
    if (part)
      add({*part, 1}, combining);
  }
};

namespace field {

enum class Place { Listed, Keyed };

// Each way of combining folds a row, or a total, into another. Total is the type for a whole job.

struct Add {
  template <typename T> using Total = std::conditional_t<std::is_integral_v<T>, Sum, T>;
  static void fold(auto &total, const auto &part) { total += part; }
  static void fold(Work &total, const Work &part) { addWork(total, part); }
};

struct AddIfAllKnown {
  template <typename> using Total = PartialSum;
  static void fold(PartialSum &total, const auto &part) { total.add(part); }
  template <typename T> static void fold(std::optional<T> &total, const std::optional<T> &part) {
    total = total && part ? std::optional(*total + *part) : std::nullopt;
  }
};

struct Least {
  template <typename T> using Total = T;
  template <typename T> static void fold(std::optional<T> &total, const std::optional<T> &part) {
    if (part && (!total || part < total))
      total = part;
  }
};

struct Most {
  template <typename T> using Total = T;
  template <typename T> static void fold(T &total, const T &part) { total = std::max(total, part); }
};

} // namespace field

/// Each of the two is a Row or a Totals.
void addFields(auto &total, const auto &part) {
#define PRAGMETER_ROW_FIELD(type, member, first, place, key, way)                                  \
  field::way::fold(total.member, part.member);
#include "profile/RowFields.inc"
}

} // namespace pragmeter
