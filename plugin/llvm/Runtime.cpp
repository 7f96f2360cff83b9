#include "plugin/llvm/Runtime.h"

#include "plugin/llvm/Callees.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>
#include <set>

using namespace llvm;

namespace pragmeter::work {
namespace {

/// Null if no term has any.
template <typename Amount> Value *sumOf(IRBuilder<> &build, ArrayRef<Term> terms, Amount amountOf) {
  Value *sum = nullptr;
  for (const auto &[cost, times] : terms)
    if (const uint64_t amount = amountOf(*cost)) {
      Value *product = amount == 1 ? times : build.CreateMul(times, build.getInt64(amount));
      sum = sum ? build.CreateAdd(sum, product) : product;
    }
  return sum;
}

} // namespace

Runtime::Runtime(Module &module, const Findings &findings) : module(module), findings(findings) {
  Type *type = ArrayType::get(Type::getInt64Ty(module.getContext()), PRAGMETER_WORK_SLOTS);
  slots = cast<GlobalVariable>(module.getOrInsertGlobal("pragmeter_work", type));
  slots->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  for (const GlobalAlias &alias : module.aliases())
    aliasTokens[alias.getAliaseeObject()].push_back(tokenFor(alias.getName()));
}

Value *Runtime::slot(IRBuilder<> &build, unsigned index) {
  // A constant compiles faster than llvm.threadlocal.address, which only coroutines not yet split
  // need.
  return build.CreateConstInBoundsGEP1_64(build.getInt64Ty(), slots, index);
}

Value *Runtime::addTo(IRBuilder<> &build, unsigned index, Value *amount) {
  Value *address = slot(build, index);
  Value *sum = build.CreateAdd(build.CreateLoad(build.getInt64Ty(), address), amount);
  build.CreateStore(sum, address);
  return sum;
}

FunctionCallee Runtime::function(StringRef name, Type *argument) {
  LLVMContext &context = module.getContext();
  return module.getOrInsertFunction(name,
                                    AttributeList().addFnAttribute(context, Attribute::NoUnwind),
                                    Type::getVoidTy(context), argument);
}

Constant *Runtime::descriptorOf(unsigned number) {
  Constant *&descriptor = descriptors[number];
  if (descriptor)
    return descriptor;
  const Finding &finding = findings[number];
  IRBuilder<> build(module.getContext());
  const auto text = [&](StringRef content) {
    return build.CreateGlobalString(content, "pragmeter.text", 0, &module);
  };
  Constant *fields = ConstantStruct::getAnon(
      {build.getInt64(finding.id()), build.getInt32(finding.kind), build.getInt32(finding.line),
       text(finding.file), text(finding.text), text(finding.fix)});
  return descriptor = new GlobalVariable(module, fields->getType(), true,
                                         GlobalValue::PrivateLinkage, fields, "pragmeter.finding");
}

void Runtime::add(IRBuilder<> &build, ArrayRef<Term> terms) {
  for (unsigned index = 0; index < PRAGMETER_WORK_COUNTS; ++index)
    if (Value *sum = sumOf(build, terms, [&](const Cost &cost) { return cost.counts[index]; }))
      addTo(build, index, sum);

  std::set<unsigned> weighed;
  for (const auto &[cost, times] : terms)
    for (const auto &[finding, weight] : cost->weights)
      weighed.insert(finding);
  for (const unsigned finding : weighed)
    if (Value *weight = sumOf(build, terms, [&](const Cost &cost) {
          return cost.weights.contains(finding) ? cost.weights.at(finding) : 0;
        })) {
      Value *left = addTo(build, PRAGMETER_WORK_COUNTDOWN, build.CreateNeg(weight));
      samples.emplace_back(build.CreateCall(function("pragmeter_work_sample", build.getPtrTy()),
                                            descriptorOf(finding)),
                           left);
    }
}

void Runtime::guardSamples() {
  const auto isArithmetic = [](const Instruction &one) {
    return one.getType()->isFPOrFPVectorTy();
  };
  for (const auto &[call, left] : std::exchange(samples, {})) {
    // Splitting a block between two operations could keep them from fusing, and change results.
    BasicBlock &block = *call->getParent();
    if (std::any_of(block.getFirstNonPHIIt(), call->getIterator(), isArithmetic) &&
        std::any_of(call->getIterator(), block.end(), isArithmetic))
      continue;
    if (block.isEntryBlock() && std::any_of(call->getIterator(), block.end(), IsaPred<AllocaInst>))
      continue;
    IRBuilder<> build(call);
    Instruction *rare =
        SplitBlockAndInsertIfThen(build.CreateIsNeg(left), call->getIterator(), false,
                                  MDBuilder(module.getContext()).createUnlikelyBranchWeights());
    call->moveBefore(*rare->getParent(), rare->getIterator());
  }
}

void Runtime::announceCallee(IRBuilder<> &build, Value *token) {
  build.CreateStore(token, slot(build, PRAGMETER_WORK_CALLEE));
}

void Runtime::countAssignment(CallBase &call) {
  IRBuilder<> build(&call);
  build.CreateCall(module.getOrInsertFunction("pragmeter_work_assigns", build.getVoidTy(),
                                              build.getPtrTy(), build.getPtrTy()),
                   {call.getArgOperand(0), call.getArgOperand(1)});
}

void Runtime::countCopy(CallBase &call, unsigned finding) {
  IRBuilder<> build(&call);
  // The first argument is the target, which is null where nothing is to be copied back.
  build.CreateCall(module.getOrInsertFunction("pragmeter_work_copies", build.getVoidTy(),
                                              build.getPtrTy(), build.getPtrTy()),
                   {descriptorOf(finding), call.getArgOperand(!unpacksArgument(nameOf(call)))});
}

void Runtime::claimCall(Function &function) {
  // Variables must stay in the entry block, or they would be allocated as the function runs.
  BasicBlock &entry = function.getEntryBlock();
  const BasicBlock::iterator start = entry.getFirstNonPHIOrDbgOrAlloca();
  for (Instruction &later : make_early_inc_range(make_range(std::next(start), entry.end())))
    if (const auto *variable = dyn_cast<AllocaInst>(&later); variable && variable->isStaticAlloca())
      later.moveBefore(entry, start);
  IRBuilder<> build(&entry, start);
  Value *address = slot(build, PRAGMETER_WORK_CALLEE);
  Value *announced = build.CreateLoad(build.getInt64Ty(), address);
  // Calls within the file announce nothing, and pay for one test.
  Instruction *announcedPath =
      SplitBlockAndInsertIfThen(build.CreateIsNotNull(announced), start, false,
                                MDBuilder(module.getContext()).createBranchWeights(1, 4));
  build.SetInsertPoint(announcedPath);
  Value *mine = build.CreateICmpEQ(announced, build.CreatePtrToInt(&function, build.getInt64Ty()));
  auto tokens = aliasTokens[&function];
  if (!function.hasLocalLinkage() || function.getName().contains('.'))
    tokens.push_back(tokenFor(function.getName()));
  for (const uint64_t token : tokens)
    mine = build.CreateOr(mine, build.CreateICmpEQ(announced, build.getInt64(token)));
  build.CreateStore(build.CreateSelect(mine, build.getInt64(0), announced), address);
  addTo(build, PRAGMETER_WORK_UNCOUNTED_CALLS, build.CreateSExt(mine, build.getInt64Ty()));
}

void Runtime::registerModule(bool beforeLinkTimeOptimisation) {
  Function *constructor = createSanitizerCtor(module, "pragmeter.counts_work");
  IRBuilder<> build(constructor->getEntryBlock().getTerminator());
  build.CreateCall(function("pragmeter_counts_work", build.getInt32Ty()),
                   build.getInt32(beforeLinkTimeOptimisation ? PRAGMETER_WORK_BEFORE_LTO : 0));
  appendToGlobalCtors(module, constructor, constructorPriority);
}

} // namespace pragmeter::work
