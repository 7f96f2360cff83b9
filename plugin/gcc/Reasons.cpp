#include "plugin/gcc/Reasons.h"

#include "plugin/gcc/Callees.h"

namespace pragmeter::gcc {
namespace {

constexpr const char *independent =
    "if its iterations are independent, say so with OpenMP's simd directive";

// Advice names only the flags that would change something.

std::string fullCostModel() {
  if (flag_vect_cost_model != VECT_COST_MODEL_VERY_CHEAP)
    return "";
  return global_options_set.x_flag_vect_cost_model || optimize >= 3
             ? "build with -fvect-cost-model=dynamic"
             : "build with -O3, or with -fvect-cost-model=dynamic";
}

std::string turningOn() {
  const bool isRefused = global_options_set.x_flag_tree_vectorize ||
                         global_options_set.x_flag_tree_loop_vectorize || optimize >= 3;
  return std::string(optimize < 3 ? "build with -O3" : "") +
         (optimize < 3 && isRefused ? ", and " : "") +
         (isRefused ? "remove the option that turns it off" : "");
}

std::string reordering() {
  return std::string("allow the sum to be reordered, with an OpenMP simd reduction clause") +
         // GCC drops -fassociative-math if it comes without the other two.
         (global_options_set.x_flag_associative_math && !flag_signed_zeros && !flag_trapping_math
              ? ""
              : " or") +
         (global_options_set.x_flag_associative_math ? "" : " -fassociative-math") +
         (flag_signed_zeros ? " -fno-signed-zeros" : "") +
         (flag_trapping_math ? " -fno-trapping-math" : "");
}

std::string withoutBranches() {
  constexpr unsigned widestWithoutMasks = 16;
  const bool hasMasks = maybe_gt(
      GET_MODE_SIZE(targetm.vectorize.preferred_simd_mode(SCALAR_TYPE_MODE(float_type_node))),
      widestWithoutMasks);
  return std::string("move the test out of the loop") +
         (flag_trapping_math || !hasMasks ? ", or let both arms be computed: build" : "") +
         (flag_trapping_math ? " with -fno-trapping-math" : "") +
         (hasMasks ? "" : " for a processor that has masks");
}

std::string vectorMathematics(bool needsLibrary) {
  if (!needsLibrary)
    return flag_errno_math ? "build with -fno-math-errno" : "";
  return flag_unsafe_math_optimizations ? "" : "build with -ffast-math";
}

/// The report knows a chain of results by "reorder floating", "unsafe dependent" and "as
/// reduction".
std::vector<std::pair<std::string_view, Reason>> knownReasons() {
  return {
      {"contains function calls",
       {"it calls a function, or makes an access that cannot be analysed",
        "let that function be inlined, or move the call out of the loop"}},
      {"control flow in loop", {"it branches", withoutBranches()}},
      {"number of iterations cannot be computed",
       {"the number of its iterations is unknown", "copy the loop's bound into a local variable"}},
      {"possible dependence between",
       {"unsafe dependent memory operations",
        "write to another array than the one that is read, or swap loops"}},
      {"not suitable for",
       {"it reaches memory through an index, and no gather or scatter suits", ""}},
      {"Unknown def-use cycle",
       {"a value passes from one iteration to the next, not as reduction", ""}},
      {"number of versioning for alias", {"too many of its arrays may overlap", independent}},
      {"would need a runtime alias check",
       {"its arrays may overlap, and -O2 adds no test for that", fullCostModel()}},
      {"iterations would need to be peeled",
       {"-O2 takes only loops that leave no remainder", fullCostModel()}},
      {"bad data dependence", {"its arrays may overlap", independent}}};
}

bool isReal(tree value) { return SCALAR_FLOAT_TYPE_P(TREE_TYPE(value)); }

/// Whether `value` is `start` with other numbers added to it.
bool accumulates(tree value, tree start, unsigned &steps) {
  constexpr unsigned mostAdditions = 256;
  if (value == start || TREE_CODE(value) != SSA_NAME || ++steps > mostAdditions)
    return value == start;
  const gimple *source = SSA_NAME_DEF_STMT(value);
  if (is_gimple_call(source))
    return gimple_call_internal_p(source) &&
           isOneOf(internal_fn_name(gimple_call_internal_fn(source)), {"FMA", "FNMA"}) &&
           accumulates(gimple_call_arg(source, 2), start, steps);
  const tree_code code = is_gimple_assign(source) ? gimple_assign_rhs_code(source) : ERROR_MARK;
  return (code == PLUS_EXPR || code == MINUS_EXPR) &&
         (accumulates(gimple_assign_rhs1(source), start, steps) ||
          (code == PLUS_EXPR && accumulates(gimple_assign_rhs2(source), start, steps)));
}

/// GCC calls such a loop vectorised when it only loads by vectors.
bool sumsInOrder(const Loop &loop) {
  if (flag_associative_math || loop.latches.size() != 1)
    return false;
  for (gphi_iterator at = gsi_start_phis(loop.node->header); !gsi_end_p(at); gsi_next(&at)) {
    tree sum = gimple_phi_result(at.phi());
    unsigned steps = 0;
    if (isReal(sum) && accumulates(PHI_ARG_DEF_FROM_EDGE(at.phi(), loop.latches[0]), sum, steps))
      return true;
  }
  return false;
}

bool usesVectors(const gimple *statement) {
  tree value = gimple_get_lhs(statement);
  if (is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == BIT_FIELD_REF)
    value = TREE_OPERAND(gimple_assign_rhs1(statement), 0);
  return value && VECTOR_TYPE_P(TREE_TYPE(value));
}

/// One after another. The optimiser may copy a loop's only test into both arms of a condition.
bool hasSeveralExits(const Loop &loop) {
  for (edge first : loop.exits)
    for (edge second : loop.exits)
      if (first != second && dominated_by_p(CDI_DOMINATORS, second->src, first->src))
        return true;
  return false;
}

/// The first "not vectorized" that is no mere consequence of a vector size.
std::optional<Reason> inItsOwnWords(std::string_view said) {
  constexpr std::string_view label = "not vectorized: ";
  for (size_t at = 0; (at = said.find(label, at)) != std::string_view::npos;) {
    at += label.size();
    const std::string_view text = said.substr(at, said.find_first_of(":.\n", at) - at);
    if (!containsAny(text, {"no vectype"}))
      return Reason{std::string(text), ""};
  }
  return std::nullopt;
}

} // namespace

std::optional<Reason> reasonFor(const Loop &loop, const std::string *said) {
  bool hasVectors = false, callsMath = false, needsLibrary = false;
  for (gimple *statement : loop.statements()) {
    hasVectors |= usesVectors(statement);
    if (const auto *call = dyn_cast<gcall *>(statement); call && !mathNameOf(call).empty()) {
      callsMath = true;
      needsLibrary |= isCostlyMath(mathNameOf(call));
    }
  }
  const bool isOff = !flag_tree_loop_vectorize && !hasVectors;
  // A sum is the obstacle only if the vectoriser came as far as to try it.
  if ((said ? containsAny(*said, {"reduc op not supported", "would need to be peeled", "costings",
                                  "in-order", "unsafe fp math"})
            : hasVectors) &&
      sumsInOrder(loop))
    return Reason{"cannot prove it is safe to reorder floating-point operations", reordering()};
  if (isOff)
    return Reason{"the vectoriser is off", turningOn()};
  if (!said || hasVectors)
    return std::nullopt;
  if (callsMath)
    return Reason{"it calls the math library", vectorMathematics(needsLibrary)};
  if (hasSeveralExits(loop))
    return Reason{"it may be left early", "move the test that leaves the loop out of it"};
  for (const auto &[words, reason] : knownReasons())
    if (containsAny(*said, {words}))
      return reason;
  if (containsAny(*said, {"not profitable", "costings"}))
    return flag_vect_cost_model == VECT_COST_MODEL_VERY_CHEAP
               ? Reason{"-O2 takes only loops that are sure to gain", fullCostModel()}
               : Reason{"the compiler expects no gain", ""};
  return inItsOwnWords(*said);
}

} // namespace pragmeter::gcc
