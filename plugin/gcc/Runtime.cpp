#include "plugin/gcc/Runtime.h"

#include "plugin/gcc/Callees.h"

namespace pragmeter::gcc {
namespace {

struct Declarations {
  tree slots, sample, packs, init;
} declared;

tree constant(uint64_t value) { return build_int_cstu(uint64_type_node, value); }

template <typename Declaration> Declaration external(Declaration declaration) {
  TREE_PUBLIC(declaration) = DECL_EXTERNAL(declaration) = DECL_ARTIFICIAL(declaration) = 1;
  DECL_VISIBILITY(declaration) = VISIBILITY_DEFAULT;
  DECL_VISIBILITY_SPECIFIED(declaration) = DECL_IGNORED_P(declaration) = 1;
  // Or the front end would mangle it.
  SET_DECL_ASSEMBLER_NAME(declaration, DECL_NAME(declaration));
  return declaration;
}

void declare() {
  if (declared.slots)
    return;
  declared.slots =
      external(build_decl(BUILTINS_LOCATION, VAR_DECL, get_identifier("pragmeter_work"),
                          build_array_type_nelts(uint64_type_node, PRAGMETER_WORK_SLOTS)));
  TREE_ADDRESSABLE(declared.slots) = 1;
  set_decl_tls_model(declared.slots, TLS_MODEL_INITIAL_EXEC);
  declared.sample = external(
      build_fn_decl("pragmeter_work_sample",
                    build_function_type_list(void_type_node, const_ptr_type_node, NULL_TREE)));
  // Binding at the first call takes kilobytes of what may be a small stack.
  DECL_ATTRIBUTES(declared.sample) = tree_cons(get_identifier("noplt"), nullptr, nullptr);
  declared.packs = external(
      build_fn_decl("pragmeter_work_packs",
                    build_function_type_list(void_type_node, const_ptr_type_node,
                                             const_ptr_type_node, const_ptr_type_node, NULL_TREE)));
  declared.init = external(
      build_fn_decl("pragmeter_init_work", build_function_type_list(void_type_node, NULL_TREE)));
}

tree slot(unsigned index) {
  declare();
  return build4(ARRAY_REF, uint64_type_node, declared.slots, size_int(index), nullptr, nullptr);
}

tree load(gimple_seq *code, unsigned index) {
  tree value = make_ssa_name(uint64_type_node);
  gimple_seq_add_stmt(code, gimple_build_assign(value, slot(index)));
  return value;
}

void store(gimple_seq *code, unsigned index, tree value) {
  gimple_seq_add_stmt(code, gimple_build_assign(slot(index), value));
}

tree update(gimple_seq *code, unsigned index, tree_code operation, tree amount) {
  tree value = gimple_build(code, operation, uint64_type_node, load(code, index), amount);
  store(code, index, value);
  return value;
}

/// Null if no term has any.
template <typename Amount>
tree sumOf(gimple_seq *code, const std::vector<Term> &terms, Amount amountOf) {
  tree sum = nullptr;
  for (const auto &[cost, times] : terms)
    if (const uint64_t amount = amountOf(*cost)) {
      tree product = gimple_build(code, MULT_EXPR, uint64_type_node, times, constant(amount));
      sum = sum ? gimple_build(code, PLUS_EXPR, uint64_type_node, sum, product) : product;
    }
  return sum;
}

void insertBefore(gimple *statement, gimple_seq code) {
  gimple_stmt_iterator at = gsi_for_stmt(statement);
  gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
}

/// Adds a block after the statement, which runs `code` if `left` and `right` compare so.
void branch(gimple *after, tree_code comparison, tree left, tree right,
            profile_probability probability, gimple_seq code) {
  basic_block taken =
      insert_cond_bb(gimple_bb(after), after,
                     gimple_build_cond(comparison, left, right, nullptr, nullptr), probability);
  gimple_stmt_iterator at = gsi_start_bb(taken);
  gsi_insert_seq_after(&at, code, GSI_NEW_STMT);
}

/// All that a caller may announce when it means this function.
void addIdentities(cgraph_node *node, std::vector<tree> &identities) {
  if (node->address_taken || node->externally_visible)
    identities.push_back(build_fold_addr_expr(node->decl));
  if (node->externally_visible || node->used_from_other_partition ||
      DECL_FUNCTION_VERSIONED(node->decl))
    identities.push_back(constant(tokenFor(symbolOf(node->decl))));
  ipa_ref *reference = nullptr;
  FOR_EACH_ALIAS(node, reference) {
    addIdentities(as_a<cgraph_node *>(reference->referring), identities);
  }
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    if (call->caller->thunk && !call->caller->inlined_to)
      addIdentities(call->caller, identities);
}

} // namespace

const ggc_root_tab *Runtime::roots() {
  static const ggc_root_tab table[] = {{&declared, sizeof declared / sizeof(tree), sizeof(tree),
                                        gt_ggc_mx_tree_node, gt_pch_nx_tree_node},
                                       LAST_GGC_ROOT_TAB};
  return table;
}

tree Runtime::descriptorOf(unsigned number) {
  tree &descriptor = descriptors[number];
  if (descriptor)
    return descriptor;
  const Finding &finding = findings[number];
  const auto text = [](const std::string &content) {
    return build_string_literal(content.size() + 1, content.c_str());
  };
  const tree values[] = {constant(finding.id()),
                         build_int_cstu(uint32_type_node, finding.kind),
                         build_int_cstu(uint32_type_node, finding.line),
                         text(finding.file),
                         text(finding.text),
                         text(finding.fix)};
  tree type = make_node(RECORD_TYPE), fields = nullptr;
  vec<constructor_elt, va_gc> *elements = nullptr;
  for (tree value : values) {
    tree field = build_decl(BUILTINS_LOCATION, FIELD_DECL, nullptr, TREE_TYPE(value));
    DECL_CHAIN(field) = std::exchange(fields, field); // The call below reverses them.
    CONSTRUCTOR_APPEND_ELT(elements, field, value);
  }
  finish_builtin_struct(type, "pragmeter_finding", fields, nullptr);
  descriptor =
      build_decl(BUILTINS_LOCATION, VAR_DECL, create_tmp_var_name("pragmeter.finding"), type);
  SET_DECL_ASSEMBLER_NAME(descriptor, DECL_NAME(descriptor));
  TREE_STATIC(descriptor) = TREE_READONLY(descriptor) = TREE_ADDRESSABLE(descriptor) = 1;
  DECL_ARTIFICIAL(descriptor) = DECL_IGNORED_P(descriptor) = 1;
  DECL_INITIAL(descriptor) = build_constructor(type, elements);
  TREE_STATIC(DECL_INITIAL(descriptor)) = 1;
  varpool_node::finalize_decl(descriptor);
  return descriptor;
}

void Runtime::add(gimple_seq *code, const std::vector<Term> &terms) {
  for (unsigned index = 0; index < PRAGMETER_WORK_COUNTS; ++index)
    if (tree sum = sumOf(code, terms, [&](const Cost &cost) { return cost.counts[index]; }))
      update(code, index, PLUS_EXPR, sum);

  std::set<unsigned> weighed;
  for (const Term &term : terms)
    for (const auto &weight : term.first->weights)
      weighed.insert(weight.first);
  for (const unsigned finding : weighed)
    if (tree weight = sumOf(code, terms, [&](const Cost &cost) {
          return cost.weights.count(finding) ? cost.weights.at(finding) : 0;
        })) {
      tree left = gimple_convert(code, signed_type_for(uint64_type_node),
                                 update(code, PRAGMETER_WORK_COUNTDOWN, MINUS_EXPR, weight));
      samples.emplace_back(
          gimple_build_call(declared.sample, 1, build_fold_addr_expr(descriptorOf(finding))), left);
    }
}

void Runtime::guardSamples() {
  for (const auto &[call, left] : std::exchange(samples, {}))
    branch(SSA_NAME_DEF_STMT(left), LT_EXPR, left, build_zero_cst(TREE_TYPE(left)),
           profile_probability::very_unlikely(), gimple_seq_alloc_with_stmt(call));
  descriptors.clear();
}

void Runtime::announceCallee(gcall *call) {
  gimple_seq code = nullptr;
  const std::string_view symbol = symbolOf(call);
  tree address = gimple_call_fn(call);
  if (TREE_CODE(address) == OBJ_TYPE_REF)
    address = OBJ_TYPE_REF_EXPR(address);
  store(&code, PRAGMETER_WORK_CALLEE,
        isStart(symbol)   ? constant(PRAGMETER_WORK_STARTS_REGION)
        : !symbol.empty() ? constant(tokenFor(symbol))
                          : gimple_convert(&code, uint64_type_node, address));
  insertBefore(call, code);
}

void Runtime::countPacking(gcall *call, unsigned finding) {
  declare();
  const bool packs = packsArgument(symbolOf(call));
  gcall *count =
      gimple_build_call(declared.packs, 3, build_fold_addr_expr(descriptorOf(finding)),
                        unshare_expr(gimple_call_arg(call, 0)),
                        unshare_expr(packs ? gimple_call_lhs(call) : gimple_call_arg(call, 1)));
  gimple_stmt_iterator at = gsi_for_stmt(call);
  (packs ? gsi_insert_after : gsi_insert_before)(&at, count, GSI_SAME_STMT);
}

void Runtime::distrust(gcall *call) {
  const auto barrier = [] {
    vec<tree, va_gc> *clobbers = nullptr;
    vec_safe_push(clobbers, build_tree_list(nullptr, build_string(sizeof "memory", "memory")));
    gasm *statement = gimple_build_asm_vec("", nullptr, nullptr, clobbers, nullptr);
    gimple_asm_set_volatile(statement, true);
    return statement;
  };
  gimple_stmt_iterator at = gsi_for_stmt(call);
  gsi_insert_before(&at, barrier(), GSI_SAME_STMT);
  if (!stmt_ends_bb_p(call))
    gsi_insert_after(&at, barrier(), GSI_SAME_STMT);
  else if (edge onward = find_fallthru_edge(gimple_bb(call)->succs))
    gsi_insert_on_edge(onward, barrier());
}

void Runtime::claimCall(function *body) {
  declare();
  std::vector<tree> identities;
  addIdentities(cgraph_node::get(body->decl), identities);
  if (identities.empty())
    return;
  gimple_seq entry = nullptr, claim = nullptr;
  tree announced = load(&entry, PRAGMETER_WORK_CALLEE), mine = boolean_false_node;
  gsi_insert_seq_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(body)), entry);
  for (tree identity : identities)
    mine = gimple_build(&claim, BIT_IOR_EXPR, boolean_type_node, mine,
                        gimple_build(&claim, EQ_EXPR, boolean_type_node, announced,
                                     gimple_convert(&claim, uint64_type_node, identity)));
  mine = gimple_convert(&claim, uint64_type_node, mine);
  update(&claim, PRAGMETER_WORK_UNCOUNTED_CALLS, MINUS_EXPR, mine);
  store(&claim, PRAGMETER_WORK_CALLEE,
        gimple_build(&claim, BIT_AND_EXPR, uint64_type_node, announced,
                     gimple_build(&claim, MINUS_EXPR, uint64_type_node, mine, constant(1))));
  // Calls within the file announce nothing, and pay for one test.
  branch(SSA_NAME_DEF_STMT(announced), NE_EXPR, announced, constant(0),
         profile_probability::unlikely(), claim);
}

void Runtime::registerFile() {
  if (declared.init)
    targetm.asm_out.constructor(XEXP(DECL_RTL(declared.init), 0), constructorPriority);
}

} // namespace pragmeter::gcc
