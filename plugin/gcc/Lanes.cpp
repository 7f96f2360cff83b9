#include "plugin/gcc/Lanes.h"

#include "plugin/gcc/Callees.h"
#include "plugin/gcc/Variables.h"

// From optabs-tree.h, which needs a header that GCC 12 does not install.
bool expand_vec_cmp_expr_p(tree, tree, tree_code);

namespace pragmeter::gcc {
namespace {

/// Bounds the search through users, which may branch at every step.
constexpr unsigned mostSteps = 64;

std::vector<gimple *> usersOf(tree value) {
  std::vector<gimple *> users;
  if (!value || TREE_CODE(value) != SSA_NAME)
    return users;
  imm_use_iterator uses;
  use_operand_p use = nullptr;
  FOR_EACH_IMM_USE_FAST(use, uses, value) {
    if (!is_gimple_debug(USE_STMT(use)))
      users.push_back(USE_STMT(use));
  }
  return users;
}

bool isOperation(const gimple *statement, tree_code code) {
  return is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == code;
}

/// Some processors can compare vectors only as part of a selection.
bool canBeRead(tree condition) {
  if (TREE_CODE(condition) != SSA_NAME)
    return false;
  const gimple *source = SSA_NAME_DEF_STMT(condition);
  if (!is_gimple_assign(source) ||
      TREE_CODE_CLASS(gimple_assign_rhs_code(source)) != tcc_comparison)
    return true;
  return expand_vec_cmp_expr_p(TREE_TYPE(gimple_assign_rhs1(source)), TREE_TYPE(condition),
                               gimple_assign_rhs_code(source));
}

void addCondition(Mask &mask, const Condition &condition) {
  if (canBeRead(condition.value) && std::find(mask.begin(), mask.end(), condition) == mask.end() &&
      (mask.empty() || types_compatible_p(TREE_TYPE(mask[0].value), TREE_TYPE(condition.value))))
    mask.push_back(condition);
}

bool keepsLanes(gimple *user, tree value) {
  tree result = gimple_get_lhs(user);
  if (!result || TREE_CODE(result) != SSA_NAME || TREE_TYPE(result) != TREE_TYPE(value))
    return false;
  if (is_gimple_assign(user))
    return gimple_assign_rhs_code(user) != VEC_PERM_EXPR;
  return is_gimple_call(user) && gimple_call_internal_p(user) &&
         !containsAny(internal_fn_name(gimple_call_internal_fn(user)), {"VEC_SH", "COMPLEX"});
}

bool isConditional(const gimple *user) {
  return is_gimple_call(user) && gimple_call_internal_p(user) &&
         startsWithAny(internal_fn_name(gimple_call_internal_fn(user)), {"COND_"}) &&
         !containsAny(internal_fn_name(gimple_call_internal_fn(user)), {"LEN_"});
}

/// Its arguments are a mask, the operands, and the result for the other lanes.
void addSideOf(Mask &mask, const gcall *conditional, tree value) {
  const unsigned last = gimple_call_num_args(conditional) - 1;
  bool isOperand = false;
  for (unsigned number = 1; number < last; ++number)
    isOperand |= gimple_call_arg(conditional, number) == value;
  if (isOperand != (gimple_call_arg(conditional, last) == value))
    addCondition(mask, {gimple_call_arg(conditional, 0), isOperand});
}

Mask maskOfUses(tree value, unsigned run, unsigned &steps);

Mask maskOfUse(tree value, gimple *user, unsigned run, unsigned &steps) {
  if (++steps > mostSteps || is_a<gphi *>(user) || gimple_uid(user) != run)
    return {};
  Mask mask;
  if (is_gimple_call(user) && gimple_call_internal_p(user, IFN_MASK_STORE))
    addCondition(mask, {gimple_call_arg(user, 2), true});
  if (!keepsLanes(user, value))
    return mask;
  mask = maskOfUses(gimple_get_lhs(user), run, steps);
  if (isOperation(user, VEC_COND_EXPR))
    addCondition(mask, {gimple_assign_rhs1(user), gimple_assign_rhs2(user) == value});
  else if (isConditional(user))
    addSideOf(mask, as_a<gcall *>(user), value);
  return mask;
}

Mask maskOfUses(tree value, unsigned run, unsigned &steps) {
  std::optional<Mask> common;
  for (gimple *user : usersOf(value)) {
    const Mask mask = maskOfUse(value, user, run, steps);
    if (!common)
      common = mask;
    const auto isMissing = [&](const Condition &one) {
      return std::find(mask.begin(), mask.end(), one) == mask.end();
    };
    common->erase(std::remove_if(common->begin(), common->end(), isMissing), common->end());
    if (common->empty())
      break;
  }
  return common.value_or(Mask());
}

/// The optimiser turns `if (c) s += x` into `s += c ? x : 0`.
void addNeutralArm(Mask &mask, const gimple *operation) {
  if (!isOperation(operation, PLUS_EXPR) && !isOperation(operation, MINUS_EXPR))
    return;
  for (tree operand : {gimple_assign_rhs1(operation), gimple_assign_rhs2(operation)})
    if (TREE_CODE(operand) == SSA_NAME && isOperation(SSA_NAME_DEF_STMT(operand), VEC_COND_EXPR)) {
      const gimple *select = SSA_NAME_DEF_STMT(operand);
      if (const bool holds = real_zerop(gimple_assign_rhs3(select));
          holds || real_zerop(gimple_assign_rhs2(select)))
        return addCondition(mask, {gimple_assign_rhs1(select), holds});
    }
}

bool feedsOnlyClauses(tree value, unsigned &steps) {
  const std::vector<gimple *> users = usersOf(value);
  return !users.empty() && std::all_of(users.begin(), users.end(), [&](gimple *user) {
    if (const auto *call = dyn_cast<gcall *>(user); call && !gimple_call_internal_p(call))
      return isOurs(symbolOf(call));
    tree result = is_a<gphi *>(user) ? gimple_phi_result(user) : gimple_get_lhs(user);
    if (result && TREE_CODE(result) != SSA_NAME)
      return isOurVariable(get_base_address(result));
    return ++steps <= mostSteps && result && FLOAT_TYPE_P(TREE_TYPE(result)) &&
           feedsOnlyClauses(result, steps);
  });
}

/// Fewer than it has, if shuffles pick from it.
uint64_t usedLanesOf(tree value, uint64_t lanes) {
  std::set<uint64_t> used;
  for (const gimple *user : usersOf(value)) {
    if (isOperation(user, VEC_PERM_EXPR) && TREE_CODE(gimple_assign_rhs3(user)) == VECTOR_CST) {
      tree choice = gimple_assign_rhs3(user);
      for (unsigned lane = 0; known_lt(lane, VECTOR_CST_NELTS(choice)); ++lane) {
        const uint64_t picked = TREE_INT_CST_LOW(VECTOR_CST_ELT(choice, lane)) % (2 * lanes);
        if (gimple_op(user, 1 + picked / lanes) == value)
          used.insert(picked % lanes);
      }
    } else if (isOperation(user, BIT_FIELD_REF)) {
      tree part = gimple_assign_rhs1(user);
      const uint64_t bits = tree_to_uhwi(TYPE_SIZE(elementOf(TREE_TYPE(value))));
      const uint64_t first = tree_to_uhwi(TREE_OPERAND(part, 2));
      for (uint64_t bit = 0; bit < tree_to_uhwi(TREE_OPERAND(part, 1)); bit += bits)
        used.insert((first + bit) / bits);
    } else {
      return lanes;
    }
  }
  return used.size();
}

tree word(uint64_t value) { return build_int_cstu(uint64_type_node, value); }

tree onWords(gimple_seq *code, tree_code operation, tree left, uint64_t right) {
  return gimple_build(code, operation, uint64_type_node, left, word(right));
}

/// Of a mask with a bit for each lane.
tree countBits(gimple_seq *code, tree mask, uint64_t lanes) {
  tree type = build_nonstandard_integer_type(tree_to_uhwi(TYPE_SIZE(TREE_TYPE(mask))), true);
  tree bits =
      gimple_convert(code, uint64_type_node, gimple_build(code, VIEW_CONVERT_EXPR, type, mask));
  gcall *count = gimple_build_call(builtin_decl_explicit(BUILT_IN_POPCOUNTLL), 1,
                                   onWords(code, BIT_AND_EXPR, bits, ~uint64_t{0} >> (64 - lanes)));
  gimple_call_set_lhs(count, make_ssa_name(integer_type_node));
  gimple_seq_add_stmt(code, count);
  return gimple_convert(code, uint64_type_node, gimple_call_lhs(count));
}

/// Of a mask whose lanes are as wide as the data, and count by their sign. It uses only scalar
/// instructions, which every processor has.
tree countSigns(gimple_seq *code, tree mask, uint64_t lanes) {
  const uint64_t size = tree_to_uhwi(TYPE_SIZE(TREE_TYPE(mask)));
  const uint64_t width = size / lanesOf(TREE_TYPE(mask)).to_constant();
  const uint64_t pieceSize = std::min<uint64_t>(size, 64);
  tree pieceType = build_nonstandard_integer_type(pieceSize, true);
  uint64_t ones = 0;
  for (uint64_t bit = 0; bit < 64; bit += width)
    ones |= uint64_t{1} << bit;
  tree sums = word(0);
  for (uint64_t bit = 0; bit < lanes * width; bit += pieceSize) {
    tree piece = make_ssa_name(pieceType);
    gimple_seq_add_stmt(
        code, gimple_build_assign(piece, build3(BIT_FIELD_REF, pieceType, mask,
                                                bitsize_int(pieceSize), bitsize_int(bit))));
    piece = onWords(code, RSHIFT_EXPR, gimple_convert(code, uint64_type_node, piece), width - 1);
    sums = gimple_build(code, PLUS_EXPR, uint64_type_node, sums,
                        onWords(code, BIT_AND_EXPR, piece, ones));
  }
  // The product has the sum of all lanes in its highest.
  return onWords(code, RSHIFT_EXPR, onWords(code, MULT_EXPR, sums, ones), 64 - width);
}

/// Of a mask of Arm's SVE, whose size is known only to the processor.
tree countScalable(gimple_seq *code, tree mask, poly_uint64 lanes) {
  constexpr unsigned granule = 128;
  tree element = build_nonstandard_integer_type(granule / constant_lower_bound(lanes), true);
  tree type = build_vector_type(element, lanes);
  tree ones = make_ssa_name(type);
  gimple_seq_add_stmt(code, gimple_build_assign(ones, VEC_COND_EXPR, mask, build_one_cst(type),
                                                build_zero_cst(type)));
  return gimple_convert(code, uint64_type_node, gimple_build(code, CFN_REDUC_PLUS, element, ones));
}

} // namespace

Charge inUsedLanes(gimple *operation, Charge charge) {
  tree result = gimple_get_lhs(operation);
  if (charge.cost.empty() || TREE_CODE(result) != SSA_NAME)
    return charge;
  unsigned steps = 0;
  if (feedsOnlyClauses(result, steps))
    return {};
  if (!VECTOR_TYPE_P(TREE_TYPE(result)))
    return charge;
  if (uint64_t lanes = 0; charge.times.is_constant(&lanes)) {
    charge.times = usedLanesOf(result, lanes);
    if (maybe_ne(charge.times, lanes))
      return charge;
  }
  steps = 0;
  charge.mask = maskOfUses(result, gimple_uid(operation), steps);
  addNeutralArm(charge.mask, operation);
  return charge;
}

tree activeLanes(gimple_seq *code, const Mask &mask, poly_uint64 lanes) {
  tree type = TREE_TYPE(mask[0].value), active = nullptr;
  // Not by gimple_build, which would fold them into comparisons that the processor may not have.
  const auto emit = [&](tree_code operation, auto... operands) {
    tree result = make_ssa_name(type);
    gimple_seq_add_stmt(code, gimple_build_assign(result, operation, operands...));
    return result;
  };
  for (const Condition &condition : mask) {
    tree holding = condition.holds ? condition.value : emit(BIT_NOT_EXPR, condition.value);
    active = active ? emit(BIT_AND_EXPR, active, holding) : holding;
  }
  if (!lanes.is_constant())
    return countScalable(code, active, lanes);
  return (VECTOR_MODE_P(TYPE_MODE(type)) ? countSigns : countBits)(code, active,
                                                                   lanes.to_constant());
}

} // namespace pragmeter::gcc
