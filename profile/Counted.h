// What code built with --work counted, and what the compiler had to say about it.
#pragma once

#include "support/PerValue.h"

#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

/// Profiles store them in this order.
enum class Op : uint8_t {
  Fp32,
  Fp64,
  FpOther,
  VectorFlops,
  VectorWidth, ///< The bytes of its vector, summed over those FLOPs.
  Loaded,
  Stored,
  MathCalls,
  ChasedLoads,
  UncountedCalls,
  Divisions,
  Tasks,
  UncountedEntries, ///< Into the region, from code that was built without --work.
  Count
};

template <typename T> T flopsIn(const PerValue<Op, T> &ops) {
  return ops[Op::Fp32] + ops[Op::Fp64] + ops[Op::FpOther];
}
template <typename T> T bytesIn(const PerValue<Op, T> &ops) {
  return ops[Op::Loaded] + ops[Op::Stored];
}

inline bool missesSomething(const PerValue<Op, uint64_t> &ops) {
  return ops[Op::UncountedCalls] || ops[Op::UncountedEntries];
}

enum class FindingKind : uint8_t { NotVectorised, Promotion, Stride, Copy, Count };
constexpr PerValue<FindingKind, std::string_view> findingKindNames{
    {"not_vectorised", "promotion", "stride", "copy"}};

struct Finding {
  FindingKind kind = FindingKind::NotVectorised;
  std::string file;
  uint32_t line = 0;
  std::string text;
  std::string fix; ///< May be empty.

  auto operator<=>(const Finding &) const = default;
};

/// An estimate of how much of a region's own work a finding concerns: the FLOPs and bytes of a loop
/// or a copy, or a promotion's FP64 operations and math calls.
struct FindingWeight {
  uint32_t finding = 0; ///< Index into the profile's or the report's findings.
  double weight = 0;
};

inline void addWeight(std::vector<FindingWeight> &weights, FindingWeight more) {
  for (FindingWeight &known : weights)
    if (known.finding == more.finding)
      return void(known.weight += more.weight);
  weights.push_back(more);
}

} // namespace pragmeter
