#include "plugin/gcc/Operations.h"

#include "plugin/gcc/Callees.h"
#include "plugin/gcc/Intrinsics.h"
#include "plugin/gcc/Lanes.h"
#include "plugin/gcc/Variables.h"

namespace pragmeter::gcc {
namespace {

/// The load or store of an operand, if that is in memory.
Charge access(tree operand, pragmeter_work_slot slot) {
  if (!operand || is_gimple_reg(operand) || !(DECL_P(operand) || REFERENCE_CLASS_P(operand)))
    return {};
  tree base = get_base_address(operand), size = TYPE_SIZE_UNIT(TREE_TYPE(operand));
  if (!base || TREE_CODE(base) == SSA_NAME || CONSTANT_CLASS_P(base) || isBookkeeping(base) ||
      !tree_fits_poly_uint64_p(size))
    return {};
  Charge charge = only(slot);
  charge.times = tree_to_poly_uint64(size);
  return charge;
}

Charge accessAt(tree pointer, pragmeter_work_slot slot, uint64_t bytes) {
  return only(slot, pointsToBookkeeping(pointer) ? 0 : bytes);
}

std::vector<Charge> assignment(gassign *assign) {
  tree result = gimple_assign_lhs(assign);
  switch (gimple_assign_rhs_code(assign)) {
  case PLUS_EXPR:
  case MINUS_EXPR:
  case MULT_EXPR:
    return {inUsedLanes(assign, flopsOn(TREE_TYPE(result), 1))};
  case RDIV_EXPR:
    return {inUsedLanes(assign, divisionOn(TREE_TYPE(result)))};
  default:
    if (!gimple_assign_single_p(assign) || gimple_clobber_p(assign))
      return {};
    return {access(gimple_assign_rhs1(assign), PRAGMETER_WORK_LOADED),
            access(result, PRAGMETER_WORK_STORED)};
  }
}

Charge mathematics(gcall *call, std::string_view name) {
  tree result = gimple_call_lhs(call);
  tree type = result ? TREE_TYPE(result) : TREE_TYPE(gimple_call_arg(call, 0));
  if (isCostlyMath(name))
    return mathCallOn(type);
  // With no result, sqrt is called only for errno, after the instruction that is counted.
  return !result          ? Charge()
         : name == "sqrt" ? inUsedLanes(call, divisionOn(type))
         : name == "fma"  ? inUsedLanes(call, flopsOn(type, 2))
                          : Charge();
}

Charge bulkAccess(gcall *call, MemoryCall kind) {
  Charge charge = accessAt(gimple_call_arg(call, 0), PRAGMETER_WORK_STORED, 1);
  if (kind == MemoryCall::Copies)
    charge.cost.add(accessAt(gimple_call_arg(call, 1), PRAGMETER_WORK_LOADED, 1).cost);
  if (tree length = gimple_call_arg(call, 2); tree_fits_uhwi_p(length))
    charge.times = tree_to_uhwi(length);
  else
    charge.length = length;
  return charge;
}

/// __atomic_fetch_add_8 and its like end in their size.
std::vector<Charge> atomicAccess(gcall *call, std::string_view name) {
  const uint64_t bytes =
      strtoul(std::string(name.substr(name.rfind('_') + 1)).c_str(), nullptr, 10);
  if (!bytes)
    return {};
  tree pointer = gimple_call_arg(call, 0);
  return {accessAt(pointer, PRAGMETER_WORK_LOADED, containsAny(name, {"_store"}) ? 0 : bytes),
          accessAt(pointer, PRAGMETER_WORK_STORED, containsAny(name, {"_load"}) ? 0 : bytes)};
}

/// Its result, and the structures that it passes by value.
std::vector<Charge> plainCall(gcall *call) {
  constexpr unsigned fitsRegisters = 16;
  std::vector<Charge> charges;
  for (unsigned number = 0; number < gimple_call_num_args(call); ++number) {
    Charge copy = access(gimple_call_arg(call, number), PRAGMETER_WORK_LOADED);
    copy.cost.counts[PRAGMETER_WORK_STORED] = maybe_gt(copy.times, fitsRegisters);
    charges.push_back(copy);
  }
  if (!gimple_call_return_slot_opt_p(call))
    charges.push_back(access(gimple_call_lhs(call), PRAGMETER_WORK_STORED));
  return charges;
}

std::vector<Charge> anyCall(gcall *call) {
  if (gimple_call_internal_p(call))
    return internalFunction(call);
  if (gimple_call_flags(call) & ECF_RETURNS_TWICE)
    return {};
  if (tree callee = gimple_call_fndecl(call); callee && DECL_BUILT_IN_CLASS(callee) == BUILT_IN_MD)
    return {targetBuiltin(call)};
  if (const MemoryCall kind = memoryCallOf(call); kind != MemoryCall::None)
    return {bulkAccess(call, kind)};
  const std::string_view symbol = symbolOf(call), math = mathNameOf(call);
  if (startsWithAny(symbol, {"__atomic_", "__sync_"}))
    return atomicAccess(call, symbol);
  std::vector<Charge> charges = plainCall(call);
  if (!math.empty() && gimple_call_num_args(call))
    charges.push_back(mathematics(call, math));
  return charges;
}

bool holdsInstructions(std::string_view assembly) {
  const size_t start = assembly.find_first_not_of(" \t\n");
  return start != std::string_view::npos && !startsWithAny(assembly.substr(start), {".cfi_"});
}

} // namespace

std::vector<Charge> chargesFor(gimple *statement) {
  if (auto *assign = dyn_cast<gassign *>(statement))
    return assignment(assign);
  if (auto *call = dyn_cast<gcall *>(statement))
    return anyCall(call);
  if (auto *assembly = dyn_cast<gasm *>(statement))
    return {only(PRAGMETER_WORK_UNCOUNTED_CALLS, holdsInstructions(gimple_asm_string(assembly)))};
  return {};
}

} // namespace pragmeter::gcc
