#include "plugin/gcc/Runs.h"

#include "plugin/gcc/Operations.h"

namespace pragmeter::gcc {
namespace {

/// Whether the address depends on what the load gave in an earlier iteration.
bool chasesPointers(gimple *load) {
  constexpr size_t mostVisited = 128;
  const loop_p loop = gimple_bb(load)->loop_father;
  std::set<const gimple *> seen;
  std::vector<gimple *> pending = {load};
  while (loop_outer(loop) && !pending.empty() && seen.size() < mostVisited) {
    gimple *user = pending.back();
    pending.pop_back();
    ssa_op_iter operands;
    use_operand_p use = nullptr;
    FOR_EACH_PHI_OR_STMT_USE(use, user, operands, SSA_OP_USE) {
      if (TREE_CODE(USE_FROM_PTR(use)) != SSA_NAME)
        continue;
      gimple *source = SSA_NAME_DEF_STMT(USE_FROM_PTR(use));
      if (source == load)
        return true;
      if (gimple_bb(source) && flow_bb_inside_loop_p(loop, gimple_bb(source)) &&
          !is_gimple_call(source) && seen.insert(source).second)
        pending.push_back(source);
    }
  }
  return false;
}

class Survey {
public:
  Survey(const Callees &callees, Findings &findings) : callees(callees), findings(findings) {}

  void add(basic_block block) {
    std::vector<gimple *> statements;
    for (gimple_stmt_iterator at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at)) {
      statements.push_back(gsi_stmt(at));
      if (endsRun(gsi_stmt(at)))
        add(std::exchange(statements, {}));
    }
    if (!statements.empty())
      add(statements);
  }

  std::vector<Run> runs;

private:
  bool endsRun(gimple *statement) const {
    return callees.observes(statement) || stmt_ends_bb_p(statement);
  }

  void add(const std::vector<gimple *> &statements) {
    ++number;
    for (gimple *statement : statements)
      gimple_set_uid(statement, number);
    Run run{statements.back(), endsRun(statements.back())};
    for (gimple *statement : statements) {
      for (const Charge &charge : chargesFor(statement))
        add(run, statement, charge);
      if (const auto *call = dyn_cast<gcall *>(statement); call && callees.needsToken(call))
        ++run.fixed.counts[PRAGMETER_WORK_UNCOUNTED_CALLS];
    }
    if (!run.fixed.empty() || !run.variable.empty())
      runs.push_back(std::move(run));
  }

  void add(Run &run, gimple *statement, Charge charge) {
    Cost &cost = charge.cost;
    if (cost.empty() || known_eq(charge.times, 0U))
      return;
    if (cost.counts[PRAGMETER_WORK_LOADED] && is_gimple_assign(statement))
      run.fixed.counts[PRAGMETER_WORK_CHASED_LOADS] += chasesPointers(statement);
    weigh(cost, statement);
    if (charge.isFixed())
      return run.fixed.add(cost, charge.times.to_constant());
    const auto twin =
        std::find_if(run.variable.begin(), run.variable.end(), [&](const Charge &other) {
          return other.mask == charge.mask && other.length == charge.length &&
                 known_eq(other.times, charge.times);
        });
    if (twin == run.variable.end())
      run.variable.push_back(std::move(charge));
    else
      twin->cost.add(cost);
  }

  void weigh(Cost &cost, gimple *statement) {
    const loop_p loop = gimple_bb(statement)->loop_father;
    const auto [known, isNew] = concerns.try_emplace(loop);
    if (isNew)
      known->second = findings.concerning(loop);
    known->second.weigh(cost);
    if (const std::optional<unsigned> finding = findings.copyByMemcpy(statement))
      cost.weights[*finding] = cost.bytes();
    if (const uint64_t inDouble =
            cost.counts[PRAGMETER_WORK_FP64] + cost.counts[PRAGMETER_WORK_MATH_CALLS])
      if (const std::optional<unsigned> finding = findings.promotionAt(statement))
        cost.weights[*finding] = inDouble;
  }

  const Callees &callees;
  Findings &findings;
  unsigned number = 0;
  std::map<loop_p, Concerns> concerns;
};

} // namespace

void Run::append(gimple_seq code) const {
  gimple_stmt_iterator at = gsi_for_stmt(last);
  (endsEarly ? gsi_insert_seq_before : gsi_insert_seq_after)(&at, code, GSI_SAME_STMT);
}

std::vector<Run> runsOf(function *body, const Callees &callees, Findings &findings) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) {
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      gimple_set_uid(gsi_stmt(at), 0);
  }
  Survey survey(callees, findings);
  FOR_EACH_BB_FN(block, body) { survey.add(block); }
  return std::move(survey.runs);
}

} // namespace pragmeter::gcc
