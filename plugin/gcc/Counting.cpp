#include "plugin/gcc/Counting.h"

#include "plugin/gcc/Lanes.h"
#include "plugin/gcc/Loops.h"

namespace pragmeter::gcc {
namespace {

tree once() { return build_one_cst(uint64_type_node); }

tree timesPaid(gimple_seq *code, const Charge &charge) {
  return !charge.mask.empty() ? activeLanes(code, charge.mask, charge.times)
         : charge.length      ? gimple_convert(code, uint64_type_node, charge.length)
                              : build_int_cstu(uint64_type_node, charge.times);
}

/// For each cost, a variable that holds how often it has been paid.
class Tallies {
public:
  void keep(const Cost &cost) { variables[cost]; }
  size_t size() const { return variables.size(); }

  gimple_seq start() {
    gimple_seq code = nullptr;
    for (auto &[cost, variable] : variables) {
      variable = create_tmp_reg(uint64_type_node, "tally");
      gimple_seq_add_stmt(&code, gimple_build_assign(variable, build_zero_cst(uint64_type_node)));
    }
    return code;
  }

  void add(gimple_seq *code, const Cost &cost, tree times) const {
    tree variable = variables.at(cost);
    gimple_seq_add_stmt(code, gimple_build_assign(variable, PLUS_EXPR, variable, times));
  }

  gimple_seq finish(Runtime &runtime) const {
    gimple_seq code = nullptr;
    std::vector<Term> terms;
    for (const auto &[cost, variable] : variables) {
      terms.emplace_back(&cost, make_ssa_name(uint64_type_node));
      gimple_seq_add_stmt(&code, gimple_build_assign(terms.back().second, variable));
    }
    runtime.add(&code, terms);
    return code;
  }

private:
  std::map<Cost, tree> variables;
};

class Counter {
public:
  Counter(function *body, Context &context) : body(body), context(context) {}

  void run() {
    const std::vector<Run> runs = runsOf(body, context.callees, context.findings);
    for (const Run &run : runs)
      runsIn[gimple_bb(run.last)].push_back(&run);
    const std::vector<gcall *> calls = surveyCalls();
    if (!context.perBlock)
      for (loop_p loop = loops_for_fn(body)->tree_root->inner; loop; loop = loop->next)
        countLoop(loop);
    for (const Run &run : runs)
      if (runsIn.count(gimple_bb(run.last)))
        countAtOnce(run);
    for (gcall *call : calls) {
      if (isStart(symbolOf(call)) || context.callees.needsToken(call))
        context.runtime.announceCallee(call);
      if (copiesArgument(call))
        context.runtime.countPacking(call, context.findings.packingBy(call));
      if (gimple_call_flags(call) & (ECF_CONST | ECF_PURE | ECF_NOVOPS))
        Runtime::distrust(call);
    }
    gsi_commit_edge_inserts();
  }

private:
  /// Notes the loops that must keep the counts up to date, and returns the calls of functions.
  std::vector<gcall *> surveyCalls() {
    std::vector<gcall *> calls;
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, body) {
      bool isObserved = has_abnormal_or_eh_outgoing_edge_p(block) || bb_has_abnormal_pred(block) ||
                        bb_has_eh_pred(block);
      for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
        if (auto *call = dyn_cast<gcall *>(gsi_stmt(at))) {
          isObserved |= context.callees.observes(call);
          if (!isOpen(call))
            calls.push_back(call);
        }
      for (loop_p loop = block->loop_father; isObserved && loop; loop = loop_outer(loop))
        observed.insert(loop);
    }
    return calls;
  }

  void countAtOnce(const Run &run) {
    gimple_seq code = nullptr;
    std::vector<Term> terms = {{&run.fixed, once()}};
    for (const Charge &charge : run.variable)
      terms.emplace_back(&charge.cost, timesPaid(&code, charge));
    context.runtime.add(&code, terms);
    run.append(code);
  }

  /// What a nest pays, and where.
  struct Plan {
    std::vector<std::pair<Loop, Cost>> perIteration; ///< Inner loops come first.
    std::vector<const Run *> conditional, variable;
    Tallies tallies;
  };

  void addToPlan(const Loop &loop, Plan &plan) {
    for (loop_p inner = loop.node->inner; inner; inner = inner->next)
      addToPlan(Loop(inner), plan);
    Cost always;
    for (basic_block block : loop.blocks) {
      if (block->loop_father != loop.node)
        continue;
      for (const Run *run : runsIn[block]) {
        if (loop.runsOncePerIteration(block)) {
          always.add(run->fixed);
        } else if (!run->fixed.empty()) {
          plan.conditional.push_back(run);
          plan.tallies.keep(run->fixed);
        }
        if (!run->variable.empty())
          plan.variable.push_back(run);
        for (const Charge &charge : run->variable)
          plan.tallies.keep(charge.cost);
      }
    }
    if (!always.empty()) {
      plan.perIteration.emplace_back(loop, always);
      plan.tallies.keep(always);
    }
  }

  void countLoop(loop_p node) {
    // A loop with no exit is left by a signal, and the counts must not wait for that.
    if (const Loop loop(node); !observed.count(node) && !loop.exits.empty()) {
      Plan plan;
      addToPlan(loop, plan);
      if (keepsTallies(plan.tallies.size(), loop.exits.size()))
        return countNest(loop, plan);
    }
    for (loop_p inner = node->inner; inner; inner = inner->next)
      countLoop(inner);
  }

  void countNest(const Loop &nest, Plan &plan) {
    const gimple_seq start = plan.tallies.start();
    for (edge entry : nest.entries)
      gsi_insert_seq_on_edge(entry, gimple_seq_copy(start));
    for (const auto &[loop, cost] : plan.perIteration)
      countIterations(loop, cost, plan.tallies);
    for (const Run *run : plan.conditional) {
      gimple_seq code = nullptr;
      plan.tallies.add(&code, run->fixed, once());
      run->append(code);
    }
    for (const Run *run : plan.variable) {
      gimple_seq code = nullptr;
      for (const Charge &charge : run->variable)
        plan.tallies.add(&code, charge.cost, timesPaid(&code, charge));
      run->append(code);
    }
    for (edge exit : nest.exits)
      gsi_insert_seq_on_edge(exit, plan.tallies.finish(context.runtime));
    for (basic_block block : nest.blocks)
      runsIn.erase(block);
  }

  static void countIterations(const Loop &loop, const Cost &cost, const Tallies &tallies) {
    if (const std::optional<Induction> induction = loop.induction()) {
      for (edge exit : loop.exits) {
        gimple_seq code = nullptr;
        tallies.add(&code, cost, induction->trips(&code));
        gsi_insert_seq_on_edge(exit, code);
      }
      return;
    }
    gimple_seq code = nullptr;
    tallies.add(&code, cost, once());
    gimple_stmt_iterator at = gsi_after_labels(loop.node->header);
    gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
  }

  function *body;
  Context &context;
  std::set<loop_p> observed;
  std::map<basic_block, std::vector<const Run *>> runsIn; ///< Those that are still to be counted.
};

} // namespace

void countIn(function *body, Context &context) {
  loop_optimizer_init(AVOID_CFG_MODIFICATIONS | LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
  calculate_dominance_info(CDI_DOMINATORS);
  Counter(body, context).run();
  context.callees.noteIfQuiet(body);
  free_dominance_info(CDI_DOMINATORS);
  Runtime::claimCall(body);
  context.runtime.guardSamples();
  loop_optimizer_finalize();
  mark_virtual_operands_for_renaming(body);
}

} // namespace pragmeter::gcc
