#include "plugin/llvm/Runs.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

/// Whether the address depends on what the load gave in an earlier iteration.
bool chasesPointers(const LoadInst &load, const Loop &loop) {
  constexpr size_t mostSteps = 128;
  SmallPtrSet<const Value *, 16> seen;
  SmallVector<const Value *> pending = {load.getPointerOperand()};
  while (!pending.empty() && seen.size() < mostSteps) {
    const auto *source = dyn_cast<Instruction>(pending.pop_back_val());
    if (source == &load)
      return true;
    if (source && loop.contains(source) && !isa<CallBase>(source) && seen.insert(source).second)
      append_range(pending, source->operand_values());
  }
  return false;
}

/// A promotion's line may hold other arithmetic, which is double on purpose.
bool widensFloat(const Instruction &operation, unsigned depth = 0) {
  constexpr unsigned deepest = 6;
  return any_of(operation.operand_values(), [&](const Value *operand) {
    const auto *source = dyn_cast<Instruction>(operand);
    return source && source->getType()->isFPOrFPVectorTy() &&
           (isa<FPExtInst>(source) ||
            (depth < deepest && !isa<PHINode>(source) && widensFloat(*source, depth + 1)));
  });
}

class Survey {
public:
  Survey(const LoopInfo &loops, const Callees &callees, Findings &findings,
         uint64_t widestVectorBytes)
      : loops(loops), callees(callees), findings(findings), widestVectorBytes(widestVectorBytes) {
    for (const Loop *loop : loops.getLoopsInPreorder())
      if (loop->isInnermost())
        concerns[loop] = findings.concerning(*loop);
  }

  void add(BasicBlock &block) {
    if (block.getFirstInsertionPt() == block.end())
      return;
    Run run{&*block.getFirstNonPHIOrDbgOrAlloca(), nullptr};
    for (Instruction &instruction : block) {
      add(run, instruction, loops.getLoopFor(&block));
      // Nothing may come between a tail call and its return.
      const auto *call = dyn_cast<CallInst>(&instruction);
      const bool ends = callees.observes(instruction) || instruction.isTerminator() ||
                        (call && call->isTailCall() && call->getNextNode()->isTerminator() &&
                         !isa<IntrinsicInst>(call) && mathNameOf(*call).empty());
      if (!ends)
        continue;
      run.last = &instruction;
      if (!run.fixed.empty() || !run.variable.empty())
        runs.push_back(std::move(run));
      run = {instruction.getNextNode(), nullptr};
    }
  }

  std::vector<Run> runs;

private:
  void add(Run &run, Instruction &instruction, const Loop *loop) {
    Charge charge = chargeFor(instruction);
    Cost &cost = charge.cost;
    if (const auto *call = dyn_cast<CallBase>(&instruction); call && callees.needsToken(*call))
      cost.counts[PRAGMETER_WORK_UNCOUNTED_CALLS] = 1;
    if (cost.empty() || charge.times == 0)
      return;
    if (const auto *load = dyn_cast<LoadInst>(&instruction))
      cost.counts[PRAGMETER_WORK_CHASED_LOADS] = loop && chasesPointers(*load, *loop);
    uint64_t &width = cost.counts[PRAGMETER_WORK_VECTOR_WIDTH];
    width = std::min(width, cost.counts[PRAGMETER_WORK_VECTOR_FLOPS] * widestVectorBytes);
    weigh(cost, instruction, loop);

    if (charge.mask.empty() && !charge.length && !charge.scalable)
      return run.fixed.add(cost, charge.times);
    const auto twin = find_if(run.variable, [&](const Charge &other) {
      return other.mask == charge.mask && other.length == charge.length &&
             other.scalable == charge.scalable && other.times == charge.times;
    });
    if (twin == run.variable.end())
      run.variable.push_back(std::move(charge));
    else
      twin->cost.add(cost);
  }

  void weigh(Cost &cost, const Instruction &instruction, const Loop *loop) {
    const auto &counts = cost.counts;
    if (const auto found = concerns.find(loop); found != concerns.end())
      found->second.weigh(cost);
    if (const std::optional<unsigned> finding = findings.copyByMemcpy(instruction))
      cost.weights[*finding] = cost.bytes();
    const uint64_t inDouble = counts[PRAGMETER_WORK_FP64] + counts[PRAGMETER_WORK_MATH_CALLS];
    if (inDouble && instruction.getType()->getScalarType()->isDoubleTy() &&
        widensFloat(instruction))
      if (const std::optional<unsigned> finding = findings.promotionAt(instruction))
        cost.weights[*finding] = inDouble;
  }

  const LoopInfo &loops;
  const Callees &callees;
  Findings &findings;
  const uint64_t widestVectorBytes;
  DenseMap<const Loop *, Concerns> concerns;
};

} // namespace

std::vector<Run> runsOf(Function &function, const LoopInfo &loops, const Callees &callees,
                        Findings &findings, uint64_t widestVectorBytes) {
  Survey survey(loops, callees, findings, widestVectorBytes);
  for (BasicBlock &block : function)
    survey.add(block);
  return std::move(survey.runs);
}

} // namespace pragmeter::work
