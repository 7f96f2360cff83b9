#include "plugin/llvm/Expansion.h"

#include "sites/directive/InlineText.h"
#include "sites/release/Differences.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace pragmeter {
namespace {

/// 0 unless it is a start whose site is known.
uint64_t flagsOf(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || callee->getName() != "pragmeter_start")
    return 0;
  const auto *site = dyn_cast<GlobalVariable>(call->getArgOperand(0));
  const auto *fields =
      site && site->hasInitializer() ? dyn_cast<ConstantStruct>(site->getInitializer()) : nullptr;
  // Only fields of 32 bits come before it.
  constexpr unsigned flags = offsetof(pragmeter_site, flags) / sizeof(pragmeter_u32);
  return fields ? cast<ConstantInt>(fields->getOperand(flags))->getZExtValue() : 0;
}

bool isInlinedStart(const Value *value) {
  if (!PRAGMETER_IS_INLINED(flagsOf(value)))
    return false;
  const Function &function = *cast<CallInst>(value)->getFunction();
  return !function.hasOptNone() && !function.hasOptSize();
}

/// The runtime closes an inline start too, so it does no harm to miss one.
bool closesInlinedStart(const CallInst &stop) {
  SmallVector<const Value *> origins;
  getUnderlyingObjects(stop.getArgOperand(0), origins, nullptr, /*MaxLookup=*/0);
  erase_if(origins, IsaPred<ConstantPointerNull>);
  return !origins.empty() && all_of(origins, isInlinedStart);
}

/// Puts `text` in front of the call, which is then made only if that has missed. Returns the flag
/// and the `outputs` registers.
Value *tryFirst(CallInst &call, const std::string &text, unsigned outputs, StringRef inputs,
                ArrayRef<Value *> arguments) {
  IRBuilder<> build(&call);
  std::string constraints = "={@ccnz},";
  SmallVector<Type *> results{build.getInt32Ty()};
  for (unsigned output = 0; output < outputs; ++output) {
    constraints += "=&r,";
    results.push_back(build.getPtrTy());
  }
  auto *type = FunctionType::get(
      StructType::get(call.getContext(), results),
      map_to_vector(arguments, [](Value *each) { return each->getType(); }), false);
  CallInst *assembly = build.CreateCall(
      InlineAsm::get(type, text, constraints + inputs.str() + ",~{flags}", /*hasSideEffects=*/true),
      arguments);
  assembly->setDoesNotThrow();
  Instruction *rare =
      SplitBlockAndInsertIfThen(build.CreateIsNotNull(build.CreateExtractValue(assembly, 0)), &call,
                                false, MDBuilder(call.getContext()).createUnlikelyBranchWeights());
  call.moveBefore(*rare->getParent(), rare->getIterator());
  return assembly;
}

/// After tryFirst(): the call's users get `token` if the call is not made.
void yieldOnHit(CallInst &call, Value *token) {
  BasicBlock *rare = call.getParent(), *after = rare->getSingleSuccessor();
  PHINode *either = IRBuilder<>(after, after->begin()).CreatePHI(call.getType(), 2);
  call.replaceAllUsesWith(either);
  either->addIncoming(token, rare->getSinglePredecessor());
  either->addIncoming(&call, rare);
}

void expandStart(CallInst &call) {
  Value *site = call.getArgOperand(0), *frame = call.getArgOperand(1);
  IRBuilder<> build(&call);
  Value *index = build.CreateIntToPtr(
      build.CreateLoad(
          build.getInt32Ty(),
          build.CreateConstGEP1_32(build.getInt8Ty(), site, offsetof(pragmeter_site, index)),
          /*isVolatile=*/true),
      build.getPtrTy());
  if (flagsOf(&call) & PRAGMETER_SITE_CALLS_ITSELF) {
    tryFirst(call, inlineRecursion(AsmSyntax::Llvm), 3, "r,r", {index, frame});
    yieldOnHit(call, ConstantPointerNull::get(build.getPtrTy()));
  }
  Value *outputs = tryFirst(call, inlineStart(AsmSyntax::Llvm), 5, "r,5", {frame, index});
  build.SetInsertPoint(call.getParent()->getSinglePredecessor()->getTerminator());
  yieldOnHit(call, build.CreateExtractValue(outputs, 1));

  build.SetInsertPoint(&call);
  Type *pointer = build.getPtrTy();
  CallInst *uncached =
      build.CreateCall(call.getModule()->getOrInsertFunction("pragmeter_start_uncached", pointer,
                                                             pointer, pointer, pointer),
                       {site, frame, build.CreateExtractValue(outputs, 4)});
  uncached->setDoesNotThrow();
  call.replaceAllUsesWith(uncached);
  call.eraseFromParent();
}

void expandStop(CallInst &call) {
  const bool isLoop = call.arg_size() == 2;
  tryFirst(call, inlineStop(AsmSyntax::Llvm, isLoop), 2, isLoop ? "r,r" : "r",
           SmallVector<Value *>(call.args()));
}

struct Expansion : PassInfoMixin<Expansion> {
  static PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): LLVM 19 gives a string.
    const Triple target(module.getTargetTriple());
    if (target.getArch() != Triple::x86_64 || target.isX32())
      return PreservedAnalyses::all();
    const auto callsOf = [&](StringRef name, const auto &isWanted) {
      std::vector<CallInst *> calls;
      if (Function *entryPoint = module.getFunction(name))
        for (User *user : entryPoint->users())
          if (auto *call = dyn_cast<CallInst>(user); call && isWanted(*call))
            calls.push_back(call);
      return calls;
    };
    const auto starts =
        callsOf("pragmeter_start", [](const CallInst &call) { return isInlinedStart(&call); });
    for (const char *stop : {"pragmeter_stop", "pragmeter_stop_loop"})
      for (CallInst *call : callsOf(stop, closesInlinedStart))
        expandStop(*call);
    for (CallInst *call : starts)
      expandStart(*call);
    return starts.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
  }
};

} // namespace

void addExpansionPass(PassBuilder &builder) {
  release::atEndOfOptimiser(builder,
                            [](ModulePassManager &passes, auto) { passes.addPass(Expansion{}); });
}

} // namespace pragmeter
