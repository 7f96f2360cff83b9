#include "plugin/llvm/Cost.h"

#include "plugin/llvm/Callees.h"
#include "plugin/llvm/Lanes.h"
#include "sites/precision/MathNames.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

Charge only(pragmeter_work_slot slot, uint64_t amount) {
  Charge charge;
  charge.cost.counts[slot] = amount;
  return charge;
}

unsigned lanesOf(const Type *type) {
  const auto *vector = dyn_cast<VectorType>(type);
  return vector ? vector->getElementCount().getKnownMinValue() : 1;
}

/// For each lane of `type`.
Charge flopsOn(Type *type, uint64_t flops) {
  const Type *element = type->getScalarType();
  Charge charge = only(element->isFloatTy()    ? PRAGMETER_WORK_FP32
                       : element->isDoubleTy() ? PRAGMETER_WORK_FP64
                                               : PRAGMETER_WORK_FP_OTHER,
                       flops);
  charge.times = lanesOf(type);
  charge.scalable = type->isScalableTy();
  if (charge.times > 1 || charge.scalable) {
    charge.cost.counts[PRAGMETER_WORK_VECTOR_FLOPS] = flops;
    charge.cost.counts[PRAGMETER_WORK_VECTOR_WIDTH] =
        flops * charge.times * type->getScalarSizeInBits() / 8;
  }
  return charge;
}

Charge inUsedLanes(Instruction &operation, Charge charge) {
  const unsigned used = charge.scalable ? charge.times : usedLanesOf(operation, charge.times);
  if (used == charge.times)
    charge.mask = maskOf(operation);
  charge.times = charge.mask.empty() ? used : 1;
  charge.scalable &= charge.mask.empty();
  return charge;
}

Charge arithmetic(Instruction &operation, uint64_t flops) {
  return inUsedLanes(operation, flopsOn(operation.getType(), flops));
}

Charge division(Instruction &operation) {
  Charge charge = arithmetic(operation, 1);
  charge.cost.counts[PRAGMETER_WORK_DIVISIONS] = 1;
  return charge;
}

Charge mathCall(Instruction &call) {
  Charge charge = only(PRAGMETER_WORK_MATH_CALLS, 1);
  charge.times = lanesOf(call.getType());
  charge.scalable = call.getType()->isScalableTy();
  return charge;
}

Charge reduction(IntrinsicInst &call) {
  using namespace PatternMatch;
  Charge charge = flopsOn(call.getArgOperand(1)->getType(), 1);
  const bool adds = call.getIntrinsicID() == Intrinsic::vector_reduce_fadd;
  Value *start = call.getArgOperand(0);
  if (!charge.scalable && (adds ? match(start, m_AnyZeroFP()) : match(start, m_FPOne())))
    --charge.times;
  return charge;
}

/// Whether an access is to something of ours, or that might as well be in a register: a small local
/// variable, or one that OpenMP shares with a team.
bool isBookkeeping(const Instruction &access, const Value *address, uint64_t bytes) {
  constexpr unsigned mostUsesOfSite = 256;
  if (!address->getType()->isPointerTy())
    return false;
  const Value *object = getUnderlyingObject(address);
  if (const auto *local = dyn_cast<AllocaInst>(object)) {
    const std::optional<TypeSize> size = local->getAllocationSize(access.getDataLayout());
    return size && size->getKnownMinValue() <= smallVariable;
  }
  if (const auto *argument = dyn_cast<Argument>(address))
    return access.getFunction()->getName().contains(".omp_outlined") &&
           (argument->getArgNo() < 2 || argument->getDereferenceableBytes() == bytes);
  const auto *global = dyn_cast<GlobalVariable>(object);
  const auto isOurCall = [](const User *user) {
    return isa<CallBase>(user) && isPragmeterCall(*cast<CallBase>(user));
  };
  return global && global->hasLocalLinkage() && !global->hasNUsesOrMore(mostUsesOfSite) &&
         any_of(global->users(), isOurCall);
}

Charge access(const Instruction &instruction, const Value *address, Type *type, bool loads,
              bool stores) {
  const TypeSize size = instruction.getDataLayout().getTypeStoreSize(type);
  if (isBookkeeping(instruction, address, size.getKnownMinValue()))
    return {};
  Charge charge;
  charge.cost.counts[PRAGMETER_WORK_LOADED] = loads ? size.getKnownMinValue() : 0;
  charge.cost.counts[PRAGMETER_WORK_STORED] = stores ? size.getKnownMinValue() : 0;
  charge.scalable = size.isScalable();
  return charge;
}

Charge maskedAccess(IntrinsicInst &call) {
  const bool stores = call.getType()->isVoidTy();
  Type *type = (stores ? call.getArgOperand(0) : &call)->getType();
  Charge charge = access(call, call.getArgOperand(stores), type->getScalarType(), !stores, stores);
  for (Value *argument : drop_begin(call.args()))
    if (argument->getType()->isIntOrIntVectorTy(1) && charge.mask.empty())
      charge.mask = {{argument, true}};
  return charge;
}

Charge bulkAccess(CallBase &call, MemoryCall kind) {
  Charge charge;
  charge.cost.counts[PRAGMETER_WORK_STORED] = !isBookkeeping(call, call.getArgOperand(0), 0);
  charge.cost.counts[PRAGMETER_WORK_LOADED] =
      kind == MemoryCall::Copies && !isBookkeeping(call, call.getArgOperand(1), 0);
  if (const auto *known = dyn_cast<ConstantInt>(call.getArgOperand(2)))
    charge.times = known->getZExtValue();
  else
    charge.length = call.getArgOperand(2);
  return charge;
}

/// Whether a processor's own intrinsic may compute or move what we would count.
bool hidesWork(const IntrinsicInst &call) {
  const Function &callee = *call.getCalledFunction();
  return (callee.isTargetIntrinsic() || callee.getName().starts_with("llvm.vp.") ||
          callee.getName().starts_with("llvm.matrix.")) &&
         any_of(call.args(),
                [](const Value *argument) {
                  return argument->getType()->isFPOrFPVectorTy() ||
                         argument->getType()->isPointerTy();
                }) &&
         !onlyMovesOrCompares(callee.getName());
}

/// For x86's intrinsics that have no general form, and work on all lanes; else 0.
unsigned flopsPerLaneOf(StringRef name) {
  if (!name.starts_with("llvm.x86.") || name.contains("mask") ||
      !(name.contains(".ps") || name.contains(".pd")))
    return 0;
  return name.contains("fmaddsub")
             ? 2
             : any_of(std::array{".addsub", ".hadd", ".hsub", ".rsqrt", ".rcp"},
                      [&](StringRef word) { return name.contains(word); });
}

Charge plainCall(const CallBase &call) {
  Charge charge;
  for (unsigned argument = 0; argument < call.arg_size(); ++argument)
    if (call.isByValArgument(argument))
      charge.cost.add(
          access(call, call.getArgOperand(argument), call.getParamByValType(argument), true, true)
              .cost);
  return charge;
}

Charge intrinsicCall(IntrinsicInst &call) {
  switch (call.getIntrinsicID()) {
  case Intrinsic::experimental_constrained_fadd:
  case Intrinsic::experimental_constrained_fsub:
  case Intrinsic::experimental_constrained_fmul:
    return arithmetic(call, 1);
  case Intrinsic::experimental_constrained_fdiv:
    return division(call);
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    return reduction(call);
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
  case Intrinsic::masked_expandload:
  case Intrinsic::masked_compressstore:
    return maskedAccess(call);
  default:
    if (const unsigned flops = flopsPerLaneOf(call.getCalledFunction()->getName()))
      return flopsOn(call.getType(), flops);
    return only(PRAGMETER_WORK_UNCOUNTED_CALLS, hidesWork(call));
  }
}

Charge chargeForCall(CallBase &call) {
  if (const StringRef name = mathNameOf(call); isCostlyMath(name))
    return mathCall(call);
  else if ((name == "sqrt" || name == "fma") && call.getType()->isFPOrFPVectorTy())
    return name == "fma" ? arithmetic(call, 2) : division(call);
  if (const MemoryCall kind = memoryCallOf(call); kind != MemoryCall::None)
    return bulkAccess(call, kind);
  if (const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand()))
    return only(PRAGMETER_WORK_UNCOUNTED_CALLS,
                !StringRef(assembly->getAsmString()).trim().empty());
  auto *intrinsic = dyn_cast<IntrinsicInst>(&call);
  return intrinsic ? intrinsicCall(*intrinsic) : plainCall(call);
}

Charge atomicUpdate(AtomicRMWInst &update) {
  Charge charge = access(update, update.getPointerOperand(), update.getType(), true, true);
  if (update.getOperation() == AtomicRMWInst::FAdd || update.getOperation() == AtomicRMWInst::FSub)
    charge.cost.add(flopsOn(update.getType(), 1).cost, lanesOf(update.getType()));
  return charge;
}

} // namespace

Charge chargeFor(Instruction &instruction) {
  switch (instruction.getOpcode()) {
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
    return arithmetic(instruction, 1);
  case Instruction::FDiv:
    return division(instruction);
  case Instruction::FRem:
    return mathCall(instruction);
  case Instruction::Load:
  case Instruction::Store:
    return access(instruction, getLoadStorePointerOperand(&instruction),
                  getLoadStoreType(&instruction), isa<LoadInst>(instruction),
                  isa<StoreInst>(instruction));
  case Instruction::AtomicRMW:
    return atomicUpdate(cast<AtomicRMWInst>(instruction));
  case Instruction::AtomicCmpXchg:
    return access(instruction, instruction.getOperand(0), instruction.getOperand(1)->getType(),
                  true, true);
  case Instruction::Call:
  case Instruction::Invoke:
    return chargeForCall(cast<CallBase>(instruction));
  default:
    return {};
  }
}

} // namespace pragmeter::work
