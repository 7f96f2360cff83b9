#include "plugin/llvm/Lanes.h"

#include "plugin/llvm/Callees.h"

#include <llvm/ADT/SmallBitVector.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

/// Bounds the search through users, which may branch at every step.
constexpr unsigned mostSteps = 64;

bool keepsLanes(const Instruction &user) {
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&user);
  return user.getType()->isFPOrFPVectorTy() &&
         (isa<BinaryOperator, UnaryOperator, FPExtInst, FPTruncInst, SelectInst>(user) ||
          (intrinsic && isTriviallyVectorizable(intrinsic->getIntrinsicID())));
}

bool followsWithoutCall(const Instruction &first, const Instruction &second) {
  if (first.getParent() != second.getParent() || !first.comesBefore(&second))
    return false;
  for (const Instruction *at = first.getNextNode(); at != &second; at = at->getNextNode())
    if (isa<CallBase>(at) && !isa<IntrinsicInst>(at))
      return false;
  return true;
}

void addCondition(Mask &mask, Value *condition, bool holds, const Type *type) {
  if (condition->getType()->isVectorTy() == type->isVectorTy() &&
      !is_contained(mask, Condition{condition, holds}))
    mask.push_back({condition, holds});
}

/// With no masked store at hand, the vectoriser may compute all lanes, and then branch on each lane
/// of the mask to extract and store that one.
Mask maskOfBranch(ExtractElementInst &extract, const Instruction &vector) {
  using namespace PatternMatch;
  BasicBlock *from = extract.getParent()->getSinglePredecessor();
  Instruction *condition = nullptr;
  BasicBlock *taken = nullptr, *passed = nullptr;
  const auto sameLane =
      m_ExtractElt(m_Instruction(condition), m_Specific(extract.getIndexOperand()));
  if (!from || extract.getParent() == vector.getParent() ||
      !match(from->getTerminator(), m_Br(sameLane, taken, passed)) ||
      condition->getType() != CmpInst::makeCmpResultType(vector.getType()) ||
      condition->getParent() != vector.getParent() ||
      !(condition->comesBefore(&vector) || followsWithoutCall(vector, *condition)))
    return {};
  return {{condition, taken == extract.getParent()}};
}

Mask maskOfUses(Instruction &value, unsigned &steps);

Mask maskOfUse(const Use &use, unsigned &steps) {
  auto &user = *cast<Instruction>(use.getUser());
  if (auto *extract = dyn_cast<ExtractElementInst>(&user))
    return maskOfBranch(*extract, *cast<Instruction>(use.get()));
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&user);
  const bool stores = intrinsic && (intrinsic->getIntrinsicID() == Intrinsic::masked_store ||
                                    intrinsic->getIntrinsicID() == Intrinsic::masked_scatter);
  if (++steps > mostSteps || (!stores && !keepsLanes(user)) ||
      !followsWithoutCall(*cast<Instruction>(use.get()), user))
    return {};
  if (stores)
    return {{intrinsic->getArgOperand(intrinsic->arg_size() - 1), true}};
  Mask mask = maskOfUses(user, steps);
  if (auto *select = dyn_cast<SelectInst>(&user))
    addCondition(mask, select->getCondition(), use.getOperandNo() == 1, user.getType());
  return mask;
}

Mask maskOfUses(Instruction &value, unsigned &steps) {
  std::optional<Mask> common;
  for (const Use &use : value.uses()) {
    const Mask mask = maskOfUse(use, steps);
    if (!common)
      common = mask;
    erase_if(*common, [&](const Condition &one) { return !is_contained(mask, one); });
    if (common->empty())
      break;
  }
  return common.value_or(Mask());
}

/// The optimiser turns `if (c) s += x` into `s += c ? x : -0.0`.
void addNeutralArm(Mask &mask, Instruction &operation) {
  using namespace PatternMatch;
  if (operation.getOpcode() != Instruction::FAdd)
    return;
  const auto isNeutral = [&](Value *arm) {
    return match(arm, m_NegZeroFP()) || (operation.hasNoSignedZeros() && match(arm, m_AnyZeroFP()));
  };
  for (Value *operand : operation.operands())
    if (auto *select = dyn_cast<SelectInst>(operand))
      if (const bool holds = isNeutral(select->getFalseValue());
          holds || isNeutral(select->getTrueValue()))
        return addCondition(mask, select->getCondition(), holds, operation.getType());
}

bool feedsOnlyClauses(const Instruction &value, unsigned &steps) {
  return !value.use_empty() && all_of(value.users(), [&](const User *user) {
    if (const auto *call = dyn_cast<CallBase>(user); call && !isa<IntrinsicInst>(call))
      return isPragmeterCall(*call);
    return ++steps <= mostSteps && user->getType()->isFloatingPointTy() &&
           feedsOnlyClauses(*cast<Instruction>(user), steps);
  });
}

} // namespace

Mask maskOf(Instruction &operation) {
  unsigned steps = 0;
  Mask mask = maskOfUses(operation, steps);
  addNeutralArm(mask, operation);
  return mask;
}

unsigned usedLanesOf(const Instruction &operation, unsigned lanes) {
  if (unsigned steps = 0; lanes == 1)
    return !feedsOnlyClauses(operation, steps);
  SmallBitVector used(lanes);
  for (const Use &use : operation.uses()) {
    const auto *extract = dyn_cast<ExtractElementInst>(use.getUser());
    const auto *index = extract ? dyn_cast<ConstantInt>(extract->getIndexOperand()) : nullptr;
    if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(use.getUser())) {
      for (const int picked : shuffle->getShuffleMask())
        if (picked >= 0 && unsigned(picked) / lanes == use.getOperandNo())
          used.set(unsigned(picked) % lanes);
    } else if (index && index->getValue().ult(lanes)) {
      used.set(index->getZExtValue());
    } else {
      return lanes;
    }
  }
  return used.count();
}

} // namespace pragmeter::work
