// What one statement adds to the counts, and the pieces that this is made of.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

/// The lanes in which a vector of conditions, or an intrinsic's integer of them, has a given value.
struct Condition {
  tree value;
  bool holds;
  bool operator==(const Condition &other) const {
    return value == other.value && holds == other.holds;
  }
};
using Mask = std::vector<Condition>;

/// `cost` is paid `times` times; or for those of that many lanes which are in the mask; or for each
/// byte of the length.
struct Charge {
  Cost cost;
  poly_uint64 times = 1;
  Mask mask = {};
  tree length = nullptr;

  bool isFixed() const { return mask.empty() && !length && times.is_constant(); }
};

Charge only(pragmeter_work_slot slot, uint64_t amount = 1);
poly_uint64 lanesOf(tree type);
/// The type itself, if it is no vector.
tree elementOf(tree type);
/// For each lane of `type`; nothing, if those are integers.
Charge flopsOn(tree type, uint64_t flops);
Charge divisionOn(tree type);
Charge mathCallOn(tree type);
/// For each lane of `type`.
Charge laneAccess(tree type, pragmeter_work_slot slot);
/// Leaves the charge as it is if `condition` holds in all lanes.
Charge under(tree condition, Charge charge);

} // namespace pragmeter::gcc
