#include "plugin/gcc/Intrinsics.h"

#include "plugin/gcc/Callees.h"
#include "plugin/gcc/Lanes.h"

namespace pragmeter::gcc {
namespace {

using support::consume;

template <typename Test> tree firstArgument(const gcall *call, Test test, unsigned from = 0) {
  for (unsigned number = from; number < gimple_call_num_args(call); ++number)
    if (test(TREE_TYPE(gimple_call_arg(call, number))))
      return gimple_call_arg(call, number);
  return nullptr;
}

bool isConditionVector(tree type) { return VECTOR_BOOLEAN_TYPE_P(type); }
bool isInteger(tree type) { return INTEGRAL_TYPE_P(type); }
bool isIntegerVector(tree type) { return VECTOR_INTEGER_TYPE_P(type); }
bool isRealOrPointer(tree type) { return FLOAT_TYPE_P(type) || POINTER_TYPE_P(type); }

Charge internalAccess(gcall *call, std::string_view name) {
  const bool stores = containsAny(name, {"STORE"});
  const int stored = internal_fn_stored_value_index(gimple_call_internal_fn(call));
  tree data = stores ? gimple_call_arg(call, std::max(stored, 0)) : gimple_call_lhs(call);
  if (!data)
    return {};
  // The _LANES forms move an array of vectors.
  tree type = TREE_TYPE(data), vector = TREE_CODE(type) == ARRAY_TYPE ? TREE_TYPE(type) : type;
  const pragmeter_work_slot slot = stores ? PRAGMETER_WORK_STORED : PRAGMETER_WORK_LOADED;
  Charge charge = laneAccess(vector, slot);
  if (vector != type)
    charge.cost.counts[slot] *= tree_to_uhwi(TYPE_MAX_VALUE(TYPE_DOMAIN(type))) + 1;
  tree mask = firstArgument(call, isConditionVector);
  return mask ? under(mask, charge) : charge;
}

std::vector<Charge> internalAtomic(gcall *call, std::string_view name) {
  // The last argument of the others is the builtin that they replace, or its memory model.
  constexpr unsigned sizeBits = 255;
  const uint64_t bytes = name == "ATOMIC_COMPARE_EXCHANGE"
                             ? tree_to_uhwi(gimple_call_arg(call, 3)) & sizeBits
                             : int_size_in_bytes(integer_type_node);
  return {only(PRAGMETER_WORK_LOADED, bytes), only(PRAGMETER_WORK_STORED, bytes)};
}

Charge internalArithmetic(gcall *call, std::string_view name) {
  tree type = TREE_TYPE(gimple_call_lhs(call));
  if (name == "REDUC_PLUS") {
    Charge sum = flopsOn(TREE_TYPE(gimple_call_arg(call, 0)), 1);
    sum.times -= 1;
    return sum;
  }
  if (containsAny(name, {"FOLD_LEFT_PLUS"}))
    return flopsOn(TREE_TYPE(gimple_call_arg(call, 1)), 1);
  if (isOneOf(name, {"ADD", "SUB", "MUL", "RSQRT", "VEC_ADDSUB"}) ||
      startsWithAny(name, {"COMPLEX_ADD"}))
    return flopsOn(type, 1);
  if (isOneOf(name, {"FMA", "FMS", "FNMA", "FNMS", "VEC_FMADDSUB", "VEC_FMSUBADD"}))
    return flopsOn(type, 2);
  if (startsWithAny(name, {"COMPLEX_"})) // A product takes six for each two lanes.
    return flopsOn(type, startsWithAny(name, {"COMPLEX_MUL"}) ? 3 : 4);
  if (isOneOf(name, {"RDIV", "SQRT"}))
    return divisionOn(type);
  std::string lower(name);
  for (char &letter : lower)
    letter = TOLOWER(letter);
  return isCostlyMath(lower) ? mathCallOn(type) : Charge();
}

/// Of those that x86 has for gathers, and for loads and stores that are masked or unaligned.
std::optional<Charge> x86Access(gcall *call, std::string_view name) {
  const bool isIndexed = startsWithAny(name, {"gather", "scatter"});
  const bool stores = startsWithAny(name, {"store", "maskstore", "scatter", "movnt"});
  if ((!isIndexed && !stores && !startsWithAny(name, {"load", "maskload"})) ||
      containsAny(name, {"pf", "ss", "sd_", "hp", "lp"}))
    return std::nullopt;
  tree data = !stores                         ? gimple_call_lhs(call)
              : isIndexed                     ? gimple_call_arg(call, 3)
              : startsWithAny(name, {"mask"}) ? gimple_call_arg(call, 2)
                                              : gimple_call_arg(call, 1);
  if (!data)
    return Charge();
  Charge charge =
      laneAccess(TREE_TYPE(data), stores ? PRAGMETER_WORK_STORED : PRAGMETER_WORK_LOADED);
  if (isIndexed) {
    charge.times = ordered_min(charge.times, lanesOf(TREE_TYPE(gimple_call_arg(call, 2))));
    return under(gimple_call_arg(call, stores ? 1 : 3), charge);
  }
  tree mask = startsWithAny(name, {"mask"})  ? firstArgument(call, isIntegerVector)
              : containsAny(name, {"_mask"}) ? firstArgument(call, isInteger)
                                             : nullptr;
  return mask ? under(mask, charge) : charge;
}

std::optional<Charge> x86Arithmetic(gcall *call, std::string_view name) {
  tree result = gimple_call_lhs(call);
  if (!result || !VECTOR_FLOAT_TYPE_P(TREE_TYPE(result)))
    return std::nullopt;
  tree type = TREE_TYPE(result);
  // Those for one lane end in ss or sd, but for a variant's suffix.
  const std::string_view stem = name.substr(0, name.find_first_of("_3"));
  if (stem.size() > 2 && isOneOf(stem.substr(stem.size() - 2), {"ss", "sd"}))
    type = elementOf(type);
  Charge charge;
  if (startsWithAny(name, {"vfmadd", "vfmsub", "vfnmadd", "vfnmsub"}))
    charge = flopsOn(type, 2);
  else if (startsWithAny(name, {"add", "sub", "mul", "hadd", "hsub", "rcp", "rsqrt"}))
    charge = flopsOn(type, 1);
  else if (startsWithAny(name, {"div", "sqrt"}))
    charge = divisionOn(type);
  else
    return std::nullopt;
  return containsAny(name, {"_mask"}) ? under(firstArgument(call, isInteger), charge) : charge;
}

} // namespace

std::vector<Charge> internalFunction(gcall *call) {
  std::string_view name = internal_fn_name(gimple_call_internal_fn(call));
  if (containsAny(name, {"LEN_"})) // These take a number of lanes, on POWER, IBM Z and RISC-V.
    return {only(PRAGMETER_WORK_UNCOUNTED_CALLS)};
  if (startsWithAny(name, {"ATOMIC_"}))
    return internalAtomic(call, name);
  if (containsAny(name, {"MASK_LOAD", "MASK_STORE", "_LANES", "GATHER_LOAD", "SCATTER_STORE"}))
    return {internalAccess(call, name)};
  if (!gimple_call_lhs(call))
    return {};
  const bool isMasked = consume(name, "COND_") || consume(name, "MASK_");
  const Charge charge = internalArithmetic(call, name);
  if (tree mask = isMasked ? firstArgument(call, isConditionVector) : nullptr)
    return {under(mask, charge)};
  return {charge.cost.flops() ? inUsedLanes(call, charge) : charge};
}

Charge targetBuiltin(gcall *call) {
  std::string_view name = IDENTIFIER_POINTER(DECL_NAME(gimple_call_fndecl(call)));
  if (consume(name, "__builtin_ia32_")) {
    if (const std::optional<Charge> charge = x86Access(call, name))
      return *charge;
    if (const std::optional<Charge> charge = x86Arithmetic(call, name))
      return *charge;
  }
  // LLVM has instructions for these, and GCC builtins.
  const bool shuffles =
      containsAny(name, {"shuf",      "unpck", "and",      "xor",   "orp",   "extract", "insert",
                         "broadcast", "vec_",  "dup",      "movhl", "movlh", "movss",   "movsd",
                         "_pd",       "_ps",   "copysign", "floor", "ceil",  "rint"});
  return only(PRAGMETER_WORK_UNCOUNTED_CALLS,
              firstArgument(call, isRealOrPointer) && !shuffles && !onlyMovesOrCompares(name));
}

} // namespace pragmeter::gcc
