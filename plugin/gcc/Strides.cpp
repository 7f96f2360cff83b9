#include "plugin/gcc/Strides.h"

#include "plugin/gcc/Callees.h"
#include "plugin/gcc/Loops.h"

namespace pragmeter::gcc {
namespace {

using Role = Unknown::Role;

Role roleOf(tree value) { return POINTER_TYPE_P(TREE_TYPE(value)) ? Role::Pointer : Role::Number; }

class TreeAddresses : public Addresses<tree> {
public:
  explicit TreeAddresses(bool inFortran) : inFortran(inFortran) {}

  Polynomial addressOf(tree reference) {
    poly_int64 bits = 0, position = 0;
    tree offset = nullptr;
    machine_mode mode = VOIDmode;
    int isUnsigned = 0, isReversed = 0, isVolatile = 0;
    tree base = get_inner_reference(reference, &bits, &position, &offset, &mode, &isUnsigned,
                                    &isReversed, &isVolatile);
    Polynomial address = estimated_poly_value(position) / BITS_PER_UNIT;
    if (offset)
      address = address + of(offset);
    if (TREE_CODE(base) == MEM_REF)
      return address + of(TREE_OPERAND(base, 0)) + of(TREE_OPERAND(base, 1));
    const auto [known, isNew] = variables.try_emplace(base);
    if (isNew)
      known->second = add({Role::Pointer});
    return address + known->second;
  }

  /// A team gets the strides of an array as fields that are numbered in the order of its
  /// dimensions. Only an assumed-shape array, whose pointer's field ends in ".0", has the first.
  void sortTeamStrides(const Polynomial &address) {
    const std::optional<unsigned> base = baseOf(address);
    std::map<unsigned long, unsigned> strides;
    for (const auto &term : address.terms)
      for (const unsigned factor : term.first)
        if (std::string_view field = fields[factor]; support::consume(field, "stride."))
          strides[strtoul(std::string(field).c_str(), nullptr, 10)] = factor;
    bool isFirst = base && containsAny(fields[*base], {".0"});
    for (const auto &[order, factor] : strides)
      setRole(factor, std::exchange(isFirst, false) ? Role::FirstStride : Role::Extent);
  }

private:
  Polynomial opaque(tree value) override {
    Unknown unknown{roleOf(value)};
    basic_block block =
        TREE_CODE(value) == SSA_NAME ? gimple_bb(SSA_NAME_DEF_STMT(value)) : nullptr;
    for (loop_p loop = block ? block->loop_father : nullptr; loop; loop = loop_outer(loop))
      unknown.variesIn.insert(loop);
    return add(unknown);
  }

  Polynomial translate(tree value) override {
    if (cst_and_fits_in_hwi(value))
      return int_cst_value(value);
    if (TREE_CODE(value) == ADDR_EXPR)
      return addressOf(TREE_OPERAND(value, 0));
    if (!INTEGRAL_TYPE_P(TREE_TYPE(value)) && !POINTER_TYPE_P(TREE_TYPE(value)))
      return opaque(value);
    std::vector<tree> operands;
    if (UNARY_CLASS_P(value) || BINARY_CLASS_P(value) || COMPARISON_CLASS_P(value)) {
      for (int number = 0; number < TREE_OPERAND_LENGTH(value); ++number)
        operands.push_back(TREE_OPERAND(value, number));
      return operation(value, TREE_CODE(value), operands);
    }
    gimple *source = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    if (source && gimple_code(source) == GIMPLE_PHI)
      return resultOf(as_a<gphi *>(source));
    if (!source || !is_gimple_assign(source))
      return opaque(value);
    if (gimple_assign_load_p(source))
      return load(gimple_assign_rhs1(source));
    if (gimple_assign_single_p(source))
      return of(gimple_assign_rhs1(source));
    for (unsigned number = 1; number < gimple_num_ops(source); ++number)
      operands.push_back(gimple_op(source, number));
    return operation(value, gimple_assign_rhs_code(source), operands);
  }

  Polynomial load(tree reference) {
    Polynomial value = loaded(addressOf(reference), roleOf(reference));
    if (TREE_CODE(reference) == COMPONENT_REF)
      if (tree name = DECL_NAME(TREE_OPERAND(reference, 1)))
        fields[value.terms.begin()->first[0]] = IDENTIFIER_POINTER(name);
    return value;
  }

  Polynomial operation(tree result, tree_code code, const std::vector<tree> &operands) {
    constexpr int narrowestIndex = 32;
    std::vector<Polynomial> values;
    values.reserve(operands.size());
    for (tree operand : operands)
      values.push_back(of(operand));
    const int64_t last = values.back().constant().value_or(-1);
    switch (code) {
    CASE_CONVERT:
      if (TYPE_PRECISION(TREE_TYPE(result)) >= narrowestIndex)
        return values[0];
      break;
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return values[0] + values[1];
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      return values[0] - values[1];
    case MULT_EXPR:
      return values[0] * values[1];
    case NEGATE_EXPR:
      return 0 - values[0];
    case BIT_NOT_EXPR:
      return -1 - values[0];
    case LSHIFT_EXPR:
      if (last >= 0 && last < narrowestIndex)
        return values[0] * (int64_t{1} << last);
      break;
    case MIN_EXPR:
    case MAX_EXPR:
      return clamped(values[0], values[1], inFortran && last == 0 ? Role::Extent : roleOf(result));
    case COND_EXPR:
      if (inFortran && last == 1)
        return values[1]; // As in resultOf().
      break;
    default:
      break;
    }
    return derived(values, roleOf(result));
  }

  Polynomial resultOf(gphi *merge) {
    tree result = gimple_phi_result(merge);
    std::vector<tree> values(gimple_phi_num_args(merge));
    for (unsigned number = 0; number < values.size(); ++number)
      values[number] = gimple_phi_arg_def(merge, number);
    if (loop_p loop = gimple_bb(merge)->loop_father; loop->header == gimple_bb(merge)) {
      const bool latchIsFirst = flow_bb_inside_loop_p(loop, gimple_phi_arg_edge(merge, 0)->src);
      return values.size() == 2 ? carried(result, loop, values[latchIsFirst], values[!latchIsFirst])
                                : opaque(result);
    }
    // gfortran takes 1 for a descriptor's first stride, if that is 0.
    if (inFortran && values.size() == 2)
      if (tree other = values[integer_onep(values[0])];
          (integer_onep(values[0]) || integer_onep(values[1])) && TREE_CODE(other) == SSA_NAME &&
          gimple_assign_load_p(SSA_NAME_DEF_STMT(other)))
        return of(other);
    return merged(result, values);
  }

  const bool inFortran;
  std::map<tree, Polynomial> variables;
  std::map<unsigned, std::string_view> fields; ///< From which unknowns were loaded.
};

/// Of the structure that is the element of an array, if the reference is to a part of that.
uint64_t structureBytesOf(tree reference) {
  tree structure = nullptr;
  for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
    if (TREE_CODE(reference) == COMPONENT_REF)
      structure = TREE_TYPE(TREE_OPERAND(reference, 0));
    else if (structure && TREE_TYPE(reference) == structure)
      break;
  if (!structure && TREE_CODE(reference) == MEM_REF)
    structure = TREE_TYPE(TREE_TYPE(TREE_OPERAND(reference, 0)));
  return structure && RECORD_OR_UNION_TYPE_P(structure) ? int_size_in_bytes(structure) : 0;
}

/// A callee may use the rest of each cache line.
bool hidesAccesses(const gimple *statement) {
  const auto *call = dyn_cast<const gcall *>(statement);
  return call && (memoryCallOf(call) != MemoryCall::None ||
                  !(isOpen(call) || isOurs(symbolOf(call)) || gimple_call_flags(call) & ECF_CONST));
}

Place placeOfLoop(const Loop &loop) {
  Place first;
  // The test that ends it stands before any that leaves it early.
  for (const gimple *test : loop.exitTests())
    if (const Place place = placeOf(test); place.line && (!first.line || place < first))
      first = place;
  return first;
}

class StrideSurvey {
public:
  StrideSurvey(function *body, const ArrayNames &names)
      : names(names), inFortran(isFortran(body)), addresses(inFortran) {}

  void addLoopsIn(loop_p outer) {
    for (loop_p loop = outer->inner; loop; loop = loop->next)
      if (loop->inner)
        addLoopsIn(loop);
      else
        add(Loop(loop));
  }

  std::vector<std::pair<location_t, Finding>> found;

private:
  void add(const Loop &loop) {
    Nest nest;
    nest.isFortran = inFortran;
    std::vector<const gimple *> statements;
    for (const gimple *statement : loop.statements()) {
      if (hidesAccesses(statement))
        return;
      tree operand = memoryOperandOf(statement);
      if (!operand || DECL_P(operand) || int_size_in_bytes(TREE_TYPE(operand)) <= 0)
        continue;
      statements.push_back(statement);
      nest.accesses.push_back(
          {addresses.addressOf(operand), uint64_t(int_size_in_bytes(TREE_TYPE(operand))),
           gimple_store_p(statement),
           dominated_by_p(CDI_DOMINATORS, loop.node->latch, gimple_bb(statement)),
           structureBytesOf(operand), false});
      addresses.sortTeamStrides(nest.accesses.back().address);
    }
    for (gimple *test : loop.exitTests())
      if (gimple_code(test) == GIMPLE_COND)
        nest.tests.emplace_back(addresses.of(gimple_cond_lhs(test)),
                                addresses.of(gimple_cond_rhs(test)));
    for (loop_p level = loop.node; loop_outer(level); level = loop_outer(level)) {
      const auto [known, isNew] = places.try_emplace(level);
      if (isNew)
        known->second = placeOfLoop(Loop(level));
      nest.levels.push_back({level, known->second});
    }
    const auto describe = [&](size_t access) { return names.of(statements[access]); };
    for (const Stride &stride : StrideFinder(addresses, nest).find(describe))
      for (const size_t access : stride.accesses)
        if (gimple_has_location(statements[access]))
          found.emplace_back(gimple_location(statements[access]), stride.finding);
  }

  const ArrayNames &names;
  const bool inFortran;
  TreeAddresses addresses;
  std::map<loop_p, Place> places;
};

} // namespace

std::vector<std::pair<location_t, Finding>> stridesIn(function *body, const ArrayNames &names) {
  const bool hadDominators = dom_info_available_p(CDI_DOMINATORS);
  calculate_dominance_info(CDI_DOMINATORS);
  StrideSurvey survey(body, names);
  survey.addLoopsIn(loops_for_fn(body)->tree_root);
  if (!hadDominators)
    free_dominance_info(CDI_DOMINATORS);
  return std::move(survey.found);
}

} // namespace pragmeter::gcc
