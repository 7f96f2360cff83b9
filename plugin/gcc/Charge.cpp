#include "plugin/gcc/Charge.h"

namespace pragmeter::gcc {
namespace {

uint64_t elementBytesOf(tree type) { return int_size_in_bytes(elementOf(type)); }

} // namespace

Charge only(pragmeter_work_slot slot, uint64_t amount) {
  Charge charge;
  charge.cost.counts[slot] = amount;
  return charge;
}

poly_uint64 lanesOf(tree type) {
  return VECTOR_TYPE_P(type) ? TYPE_VECTOR_SUBPARTS(type) : poly_uint64(1);
}

tree elementOf(tree type) { return VECTOR_TYPE_P(type) ? TREE_TYPE(type) : type; }

Charge flopsOn(tree type, uint64_t flops) {
  if (!SCALAR_FLOAT_TYPE_P(elementOf(type)))
    return {};
  const machine_mode mode = TYPE_MODE(elementOf(type));
  Charge charge = only(mode == TYPE_MODE(float_type_node)    ? PRAGMETER_WORK_FP32
                       : mode == TYPE_MODE(double_type_node) ? PRAGMETER_WORK_FP64
                                                             : PRAGMETER_WORK_FP_OTHER,
                       flops);
  charge.times = lanesOf(type);
  if (maybe_gt(charge.times, 1U)) {
    charge.cost.counts[PRAGMETER_WORK_VECTOR_FLOPS] = flops;
    charge.cost.counts[PRAGMETER_WORK_VECTOR_WIDTH] =
        flops * constant_lower_bound(charge.times) * elementBytesOf(type);
  }
  return charge;
}

Charge divisionOn(tree type) {
  Charge charge = flopsOn(type, 1);
  charge.cost.counts[PRAGMETER_WORK_DIVISIONS] = charge.cost.flops();
  return charge;
}

Charge mathCallOn(tree type) {
  Charge charge = only(PRAGMETER_WORK_MATH_CALLS);
  charge.times = lanesOf(type);
  return charge;
}

Charge laneAccess(tree type, pragmeter_work_slot slot) {
  Charge charge = only(slot, elementBytesOf(type));
  charge.times = lanesOf(type);
  return charge;
}

Charge under(tree condition, Charge charge) {
  if (!integer_all_onesp(condition))
    charge.mask = {{condition, true}};
  return charge;
}

} // namespace pragmeter::gcc
