#include "plugin/llvm/Strides.h"

#include "plugin/llvm/Callees.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace pragmeter::work {
namespace {

using Role = Unknown::Role;

Role roleOf(const Value *value) {
  return value->getType()->isPointerTy() ? Role::Pointer : Role::Number;
}

class IrAddresses : public Addresses<Value *> {
public:
  IrAddresses(const Function &function, const LoopInfo &loops)
      : layout(function.getDataLayout()), loops(loops), inFortran(isFortran(function)) {}

private:
  Polynomial opaque(Value *value) override {
    Unknown unknown{roleOf(value)};
    if (const auto *instruction = dyn_cast<Instruction>(value))
      for (const Loop *loop = loops.getLoopFor(instruction->getParent()); loop;
           loop = loop->getParentLoop())
        unknown.variesIn.insert(loop);
    return add(unknown);
  }

  Polynomial translate(Value *value) override {
    if (const auto *number = dyn_cast<ConstantInt>(value); number && number->getBitWidth() <= 64)
      return number->getSExtValue();
    auto *operation = dyn_cast<Operator>(value);
    if (!operation || !value->getType()->isIntOrPtrTy())
      return opaque(value);
    if (auto *load = dyn_cast<LoadInst>(value))
      return loaded(of(load->getPointerOperand()), roleOf(value));
    if (auto *merge = dyn_cast<PHINode>(value))
      return resultOf(*merge);
    if (auto *element = dyn_cast<GEPOperator>(value))
      return addressOf(*element);
    if (Value *one = nullptr, *other = nullptr;
        match(value, m_MaxOrMin(m_Value(one), m_Value(other))))
      return clamped(of(one), of(other),
                     inFortran && match(other, m_Zero()) ? Role::Extent : roleOf(value));
    if (isa<AllocaInst, CallBase>(value))
      return opaque(value);
    return resultOf(*operation);
  }

  Polynomial resultOf(Operator &operation) {
    constexpr unsigned narrowestIndex = 32;
    std::vector<Polynomial> values;
    for (Value *operand : operation.operand_values())
      values.push_back(of(operand));
    const std::optional<int64_t> last = values.back().constant();
    const int64_t power = last && *last >= 0 && *last < 63 ? int64_t{1} << *last : 0;
    switch (operation.getOpcode()) {
    case Instruction::Trunc:
      if (operation.getType()->getIntegerBitWidth() < narrowestIndex)
        break;
      [[fallthrough]];
    case Instruction::SExt:
    case Instruction::ZExt:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
    case Instruction::Freeze:
      return values[0];
    case Instruction::Or:
      if (!match(&operation, m_DisjointOr(m_Value(), m_Value())))
        break;
      [[fallthrough]];
    case Instruction::Add:
      return values[0] + values[1];
    case Instruction::Sub:
      return values[0] - values[1];
    case Instruction::Mul:
      return values[0] * values[1];
    case Instruction::Xor:
      if (last == -1)
        return -1 - values[0];
      break;
    case Instruction::Shl:
      if (power)
        return values[0] * power;
      break;
    // A conversion between integers may have become a mask, or two shifts.
    case Instruction::And:
      if (last == int64_t{UINT32_MAX})
        return values[0];
      break;
    case Instruction::AShr:
      if (std::optional<Polynomial> quotient = values[0].over(power))
        return *quotient;
      break;
    default:
      break;
    }
    return derived(values, roleOf(&operation));
  }

  Polynomial addressOf(GEPOperator &element) {
    Polynomial address = of(element.getPointerOperand());
    for (auto at = gep_type_begin(element); at != gep_type_end(element); ++at) {
      StructType *structure = at.getStructTypeOrNull();
      const TypeSize bytes = structure ? layout.getStructLayout(structure)->getElementOffset(
                                             cast<ConstantInt>(at.getOperand())->getZExtValue())
                                       : at.getSequentialElementStride(layout);
      if (bytes.isScalable())
        return opaque(&element);
      address = address + (structure ? 1 : of(at.getOperand())) * int64_t(bytes.getFixedValue());
    }
    return address;
  }

  Polynomial resultOf(PHINode &merge) {
    const Loop *loop = loops.getLoopFor(merge.getParent());
    if (!loop || loop->getHeader() != merge.getParent())
      return merged(&merge, {merge.value_op_begin(), merge.value_op_end()});
    BasicBlock *entry = nullptr, *latch = nullptr;
    return loop->getIncomingAndBackEdge(entry, latch)
               ? carried(&merge, loop, merge.getIncomingValueForBlock(entry),
                         merge.getIncomingValueForBlock(latch))
               : opaque(&merge);
  }

  const DataLayout &layout;
  const LoopInfo &loops;
  const bool inFortran;
};

/// Of the structure that is the element of an array, if the address is within that.
uint64_t structureBytesOf(const Value *address, const DataLayout &layout) {
  for (const auto *element = dyn_cast<GEPOperator>(address); element;
       element = dyn_cast<GEPOperator>(element->getPointerOperand()))
    for (auto at = gep_type_begin(element); at != gep_type_end(element); ++at)
      if (!isa<Constant>(at.getOperand()) && at.getIndexedType()->isStructTy())
        return layout.getTypeAllocSize(at.getIndexedType()).getKnownMinValue();
  return 0;
}

/// A pointer that moves by bytes has lost its type, but Clang's tag on the access still has it.
bool isInStructure(const Instruction &access) {
  const MDNode *tag = access.getMetadata(LLVMContext::MD_tbaa);
  return tag && tag->getOperand(0) != tag->getOperand(1);
}

/// A callee may use the rest of each cache line.
bool hidesAccesses(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && (memoryCallOf(*call) != MemoryCall::None ||
                  !(isa<IntrinsicInst>(call) || isPragmeterCall(*call) ||
                    call->doesNotAccessMemory() || !mathNameOf(*call).empty()));
}

/// Flang gives loops no identity, and the branch that enters one may belong to anything.
Place placeOfLoop(const Loop &loop) {
  SmallVector<BasicBlock *> exiting;
  loop.getExitingBlocks(exiting);
  return placeOf(loop.getLoopID() || exiting.empty()
                     ? loop.getStartLoc().get()
                     : exiting.front()->getTerminator()->getDebugLoc().get());
}

class Survey {
public:
  Survey(Function &function, ArrayNames &names)
      : function(function), names(names), dominators(function), loops(dominators),
        addresses(function, loops) {
    for (const Loop *loop : loops.getLoopsInPreorder())
      if (loop->isInnermost() && loop->getLoopLatch())
        add(*loop);
  }

  std::vector<std::pair<const Instruction *, Finding>> found;

private:
  void add(const Loop &loop) {
    const DataLayout &layout = function.getDataLayout();
    Nest nest;
    nest.isFortran = isFortran(function);
    std::vector<const Instruction *> accesses;
    for (BasicBlock *block : loop.blocks()) {
      for (Instruction &instruction : *block) {
        if (hidesAccesses(instruction))
          return;
        Value *address = getLoadStorePointerOperand(&instruction);
        if (!address)
          continue;
        accesses.push_back(&instruction);
        nest.accesses.push_back(
            {addresses.of(address),
             layout.getTypeStoreSize(getLoadStoreType(&instruction)).getKnownMinValue(),
             isa<StoreInst>(instruction), dominators.dominates(block, loop.getLoopLatch()),
             std::max(structureBytesOf(address, layout), names.structureBytesAt(address)),
             isInStructure(instruction)});
      }
      const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
      if (branch && branch->isConditional() && loop.isLoopExiting(block))
        if (const auto *test = dyn_cast<ICmpInst>(branch->getCondition()))
          nest.tests.emplace_back(addresses.of(test->getOperand(0)),
                                  addresses.of(test->getOperand(1)));
    }
    for (const Loop *level = &loop; level; level = level->getParentLoop())
      nest.levels.push_back({level, placeOfLoop(*level)});
    const auto describe = [&](size_t access) {
      return names.of(*accesses[access], getLoadStorePointerOperand(accesses[access]));
    };
    for (const Stride &stride : StrideFinder(addresses, nest).find(describe))
      for (const size_t access : stride.accesses)
        found.emplace_back(accesses[access], stride.finding);
  }

  Function &function;
  ArrayNames &names;
  // Our own, so that the optimiser goes on with just the analyses that it would have without us.
  const DominatorTree dominators;
  const LoopInfo loops;
  IrAddresses addresses;
};

} // namespace

std::vector<std::pair<const Instruction *, Finding>> stridesIn(Function &function,
                                                               ArrayNames &names) {
  return Survey(function, names).found;
}

} // namespace pragmeter::work
