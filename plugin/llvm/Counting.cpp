#include "plugin/llvm/Counting.h"

#include "sites/release/Differences.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

Value *activeLanes(IRBuilder<> &build, const Mask &mask) {
  Value *active = nullptr;
  for (const auto &[condition, holds] : mask) {
    // A lane whose result is not used may have no defined condition.
    Value *lanes = build.CreateFreeze(holds ? condition : build.CreateNot(condition));
    active = active ? build.CreateAnd(active, lanes) : lanes;
  }
  if (const auto *fixed = dyn_cast<FixedVectorType>(active->getType()))
    active = build.CreateUnaryIntrinsic(
        Intrinsic::ctpop, build.CreateBitCast(active, build.getIntNTy(fixed->getNumElements())));
  else if (Type *type = active->getType(); type->isVectorTy())
    active = build.CreateAddReduce(build.CreateZExt(active, type->getWithNewBitWidth(16)));
  return build.CreateZExtOrTrunc(active, build.getInt64Ty());
}

Value *timesPaid(IRBuilder<> &build, const Charge &charge) {
  if (!charge.mask.empty())
    return activeLanes(build, charge.mask);
  if (charge.length)
    return build.CreateZExtOrTrunc(charge.length, build.getInt64Ty());
  return build.CreateElementCount(build.getInt64Ty(), ElementCount::getScalable(charge.times));
}

class Counter {
public:
  Counter(Function &function, FunctionAnalysisManager &analyses, const Context &context)
      : function(function), analyses(analyses), context(context),
        dominators(analyses.getResult<DominatorTreeAnalysis>(function)),
        loops(analyses.getResult<LoopAnalysis>(function)) {}

  void run() {
    ReversePostOrderTraversal<Function *> order(&function);
    reducible = !containsIrreducibleCFG<BasicBlock *>(order, loops);
    for (Loop *loop : loops.getLoopsInPreorder())
      if (isQuiet(*loop)) {
        if (!loop->getLoopPreheader())
          InsertPreheaderForLoop(loop, &dominators, &loops, nullptr, false);
        formDedicatedExitBlocks(loop, &dominators, &loops, nullptr, false);
      }
    context.findings.begin(function, analyses.getResult<TargetLibraryAnalysis>(function));
    std::vector<Run> runs =
        runsOf(function, loops, context.callees, context.findings, widestVectorBytes());
    announceCallees();
    for (Run &run : runs)
      runsIn[run.last->getParent()].push_back(&run);

    if (!context.perBlock)
      for (Loop *loop : loops)
        countLoop(*loop);
    for (const Run &run : runs)
      if (runsIn.contains(run.last->getParent()))
        countAtOnce(run);
    PromoteMemToReg(variables, dominators);
    if (!function.hasLocalLinkage() || function.hasAddressTaken())
      context.runtime.claimCall(function);
    context.runtime.guardSamples();
  }

private:
  using Runs = SmallVector<const Run *, 1>;
  /// For each cost, the variable that holds how often it has been paid.
  using Tallies = std::map<Cost, AllocaInst *>;

  /// Code generation splits wider vectors.
  uint64_t widestVectorBytes() {
    const TypeSize preferred = analyses.getResult<TargetIRAnalysis>(function).getRegisterBitWidth(
        TargetTransformInfo::RGK_FixedWidthVector);
    return std::max<uint64_t>({preferred.getKnownMinValue(),
                               function.getFnAttributeAsParsedInteger("min-legal-vector-width"),
                               128}) /
           8;
  }

  bool isQuiet(const Loop &loop) const {
    return none_of(loop.blocks(), [&](const BasicBlock *block) {
      return any_of(*block, [&](const Instruction &one) { return context.callees.observes(one); });
    });
  }

  void announceCallees() {
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallBase>(&instruction);
      if (call && (assignsFortranArray(*call) || copiesArgument(*call))) {
        if (const std::optional<unsigned> finding = context.findings.copyByRuntime(*call))
          context.runtime.countCopy(*call, *finding);
        else
          context.runtime.countAssignment(*call);
      }
      if (!call || (!startsRegion(*call) && !context.callees.needsToken(*call)))
        continue;
      IRBuilder<> build(call);
      Value *callee = call->getCalledOperand();
      context.runtime.announceCallee(
          build, startsRegion(*call) ? build.getInt64(PRAGMETER_WORK_STARTS_REGION)
                 : isa<GlobalValue>(callee) && !cast<GlobalValue>(callee)->hasLocalLinkage()
                     ? build.getInt64(tokenFor(callee->getName()))
                     : build.CreatePtrToInt(callee, build.getInt64Ty()));
    }
  }

  void countAtOnce(const Run &run) {
    IRBuilder<> build(run.variable.empty() ? run.first : run.last);
    SmallVector<Term> terms = {{&run.fixed, build.getInt64(1)}};
    for (const Charge &charge : run.variable)
      terms.emplace_back(&charge.cost, timesPaid(build, charge));
    context.runtime.add(build, terms);
  }

  bool runsOncePerIteration(const BasicBlock *block, const Loop &loop) const {
    SmallVector<BasicBlock *> ends;
    loop.getExitingBlocks(ends);
    loop.getLoopLatches(ends);
    return reducible &&
           all_of(ends, [&](const BasicBlock *end) { return dominators.dominates(block, end); });
  }

  /// What a nest pays, and where.
  struct Plan {
    std::vector<std::pair<Loop *, Cost>> perIteration;
    std::vector<const Run *> conditional, variable;
    Tallies tallies;
  };

  Plan planFor(Loop &nest) {
    Plan plan;
    for (Loop *loop : nest.getLoopsInPreorder()) {
      Cost always;
      for (const BasicBlock *block : loop->blocks())
        for (const Run *run : loops.getLoopFor(block) == loop ? runsIn.lookup(block) : Runs()) {
          if (runsOncePerIteration(block, *loop))
            always.add(run->fixed);
          else if (!run->fixed.empty())
            plan.conditional.push_back(run);
          if (!run->variable.empty())
            plan.variable.push_back(run);
        }
      if (!always.empty())
        plan.perIteration.emplace_back(loop, always);
    }
    for (const auto &[loop, cost] : plan.perIteration)
      plan.tallies[cost];
    for (const Run *run : plan.conditional)
      plan.tallies[run->fixed];
    for (const Run *run : plan.variable)
      for (const Charge &charge : run->variable)
        plan.tallies[charge.cost];
    return plan;
  }

  void countLoop(Loop &loop) {
    SmallVector<BasicBlock *> exits;
    loop.getUniqueExitBlocks(exits);
    // A loop with no exit is left by a signal, and the counts must not wait for that.
    if (isQuiet(loop) && loop.getLoopPreheader() && loop.hasDedicatedExits() && !exits.empty())
      if (Plan plan = planFor(loop); keepsTallies(plan.tallies.size(), exits.size()))
        return countNest(loop, plan, exits);
    for (Loop *inner : loop)
      countLoop(*inner);
  }

  /// Computed before the loop, or null if that takes more than shifts and sums.
  Value *tripCountOf(Loop &loop) {
    if (!loop.getLoopPreheader() || !loop.getLoopLatch() || function.hasOptNone())
      return nullptr;
    ScalarEvolution &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    const SCEV *backEdges = evolution.getBackedgeTakenCount(&loop);
    if (isa<SCEVCouldNotCompute>(backEdges) || SCEVExprContains(backEdges, [&](const SCEV *part) {
          // Working this out again for each short inner loop costs more than one add an iteration.
          if (isa<SCEVMinMaxExpr>(part) && loop.getParentLoop() &&
              !evolution.isLoopInvariant(part, loop.getParentLoop()))
            return true;
          const auto *division = dyn_cast<SCEVUDivExpr>(part);
          return division && !isa<SCEVConstant>(division->getRHS());
        }))
      return nullptr;
    Type *type = Type::getInt64Ty(function.getContext());
    const SCEV *trips = evolution.getAddExpr(evolution.getTruncateOrZeroExtend(backEdges, type),
                                             evolution.getOne(type));
    Instruction *before = loop.getLoopPreheader()->getTerminator();
    auto expander = release::looseExpander<SCEVExpander>(evolution, "pragmeter.trips");
    return expander.isSafeToExpandAt(trips, before) ? expander.expandCodeFor(trips, type, before)
                                                    : nullptr;
  }

  void countNest(Loop &nest, Plan &plan, ArrayRef<BasicBlock *> exits) {
    IRBuilder<> build(nest.getLoopPreheader()->getTerminator());
    Type *type = build.getInt64Ty();
    for (auto &[cost, variable] : plan.tallies) {
      variable = IRBuilder<>(&function.getEntryBlock().front()).CreateAlloca(type);
      variables.push_back(variable);
      build.CreateStore(build.getInt64(0), variable);
    }
    const auto tally = [&](const Cost &cost, Value *times) {
      AllocaInst *variable = plan.tallies.at(cost);
      build.CreateStore(build.CreateAdd(build.CreateLoad(type, variable), times), variable);
    };
    for (const auto &[loop, cost] : plan.perIteration) {
      Value *trips = tripCountOf(*loop);
      build.SetInsertPoint(trips ? loop->getLoopPreheader()->getTerminator()
                                 : &*loop->getHeader()->getFirstInsertionPt());
      tally(cost, trips ? trips : build.getInt64(1));
    }
    for (const Run *run : plan.conditional) {
      build.SetInsertPoint(run->first);
      tally(run->fixed, build.getInt64(1));
    }
    for (const Run *run : plan.variable) {
      build.SetInsertPoint(run->last);
      for (const Charge &charge : run->variable)
        tally(charge.cost, timesPaid(build, charge));
    }
    for (BasicBlock *exit : exits) {
      build.SetInsertPoint(exit->getFirstInsertionPt());
      SmallVector<Term> terms;
      for (const auto &[cost, variable] : plan.tallies)
        terms.emplace_back(&cost, build.CreateLoad(type, variable));
      context.runtime.add(build, terms);
    }
    for (const BasicBlock *block : nest.blocks())
      runsIn.erase(block);
  }

  Function &function;
  FunctionAnalysisManager &analyses;
  const Context &context;
  DominatorTree &dominators;
  LoopInfo &loops;
  bool reducible = true;
  DenseMap<const BasicBlock *, Runs> runsIn; ///< Those that are still to be counted.
  SmallVector<AllocaInst *> variables;
};

} // namespace

void countIn(Function &function, FunctionAnalysisManager &analyses, const Context &context) {
  // What earlier passes left would not know of the blocks that we add.
  analyses.invalidate(function, PreservedAnalyses::none());
  Counter(function, analyses, context).run();
  analyses.invalidate(function, PreservedAnalyses::none());
}

} // namespace pragmeter::work
