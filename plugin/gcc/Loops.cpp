#include "plugin/gcc/Loops.h"

namespace pragmeter::gcc {

tree Induction::trips(gimple_seq *code) const {
  const auto wide = [&](tree value) { return gimple_convert(code, uint64_type_node, value); };
  tree from = wide(first), to = wide(next);
  if (step < 0)
    std::swap(from, to);
  return gimple_build(code, EXACT_DIV_EXPR, uint64_type_node,
                      gimple_build(code, MINUS_EXPR, uint64_type_node, to, from),
                      build_int_cstu(uint64_type_node, absu_hwi(step)));
}

Loop::Loop(loop_p node) : node(node) {
  basic_block *body = get_loop_body(node);
  blocks.assign(body, body + node->num_nodes);
  XDELETEVEC(body);
  edge way = nullptr;
  edge_iterator ways;
  FOR_EACH_EDGE(way, ways, node->header->preds) {
    (flow_bb_inside_loop_p(node, way->src) ? latches : entries).push_back(way);
  }
  for (basic_block block : blocks)
    FOR_EACH_EDGE(way, ways, block->succs) {
      if (!flow_bb_inside_loop_p(node, way->dest))
        exits.push_back(way);
    }
}

bool Loop::runsOncePerIteration(basic_block block) const {
  const auto follows = [&](edge end) { return dominated_by_p(CDI_DOMINATORS, end->src, block); };
  return block->loop_father == node && !(block->flags & BB_IRREDUCIBLE_LOOP) &&
         std::all_of(latches.begin(), latches.end(), follows) &&
         std::all_of(exits.begin(), exits.end(), follows);
}

std::optional<Induction> Loop::inductionOf(gphi *merge) const {
  tree current = gimple_phi_result(merge), type = TREE_TYPE(current);
  tree first = PHI_ARG_DEF_FROM_EDGE(merge, entries[0]);
  tree next = PHI_ARG_DEF_FROM_EDGE(merge, latches[0]);
  // A narrow one might go round.
  if (!(INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) || TREE_CODE(next) != SSA_NAME ||
      !(TYPE_PRECISION(type) == 64 ||
        (TYPE_PRECISION(type) == 32 && INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_UNDEFINED(type))) ||
      (TREE_CODE(first) == SSA_NAME && SSA_NAME_OCCURS_IN_ABNORMAL_PHI(first)) ||
      SSA_NAME_OCCURS_IN_ABNORMAL_PHI(next))
    return std::nullopt;
  const auto *move = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(next));
  if (!move || !runsOncePerIteration(gimple_bb(move)) ||
      (gimple_assign_rhs_code(move) != PLUS_EXPR &&
       gimple_assign_rhs_code(move) != POINTER_PLUS_EXPR) ||
      gimple_assign_rhs1(move) != current || TREE_CODE(gimple_assign_rhs2(move)) != INTEGER_CST)
    return std::nullopt;
  // A generator of random numbers takes steps that go round even in 64 bits.
  constexpr uint64_t longestStep = 1 << 20;
  const int64_t step = int_cst_value(gimple_assign_rhs2(move));
  if (step == 0 || absu_hwi(step) > longestStep)
    return std::nullopt;
  return Induction{first, next, step};
}

std::optional<Induction> Loop::induction() const {
  std::optional<Induction> best;
  if (entries.size() != 1 || latches.size() != 1)
    return best;
  // A constant start takes no register while the loop runs.
  for (gphi_iterator at = gsi_start_phis(node->header); !gsi_end_p(at); gsi_next(&at))
    if (const std::optional<Induction> found = inductionOf(at.phi());
        found && (!best || is_gimple_min_invariant(found->first)))
      best = found;
  return best;
}

std::vector<gimple *> Loop::exitTests() const {
  std::vector<gimple *> tests;
  for (edge exit : exits)
    if (const gimple_stmt_iterator test = gsi_last_nondebug_bb(exit->src); !gsi_end_p(test))
      tests.push_back(gsi_stmt(test));
  return tests;
}

std::vector<gimple *> Loop::statements() const {
  std::vector<gimple *> all;
  for (basic_block block : blocks)
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at))
      all.push_back(gsi_stmt(at));
  return all;
}

} // namespace pragmeter::gcc
