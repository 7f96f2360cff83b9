#include "plugin/llvm/Linkage.h"

#include "sites/release/Differences.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace pragmeter {
namespace {

/// Binding at the first call takes kilobytes of what may be a small stack.
void bindWhenLoaded(Function &entryPoint) {
  entryPoint.addFnAttr(Attribute::NonLazyBind);
  entryPoint.setDSOLocal(false);
}

bool onlyCleansUp(const Function &function) {
  return none_of(function, [](const BasicBlock &block) {
    return block.isLandingPad() && block.getLandingPadInst()->getNumClauses() != 0;
  });
}

/// A region's cleanup may be all that gives a function an unwinding table. C++'s personality
/// routine would then need the C++ library, and would end a program whose thread is cancelled
/// between two calls. C's runs the same cleanups. It comes last because the inliner does not mix
/// the two.
void unwindAsInC(Function &function) {
  const auto *current =
      function.hasPersonalityFn() ? dyn_cast<Function>(function.getPersonalityFn()) : nullptr;
  if (current && current->getName() == "__gxx_personality_v0" && onlyCleansUp(function))
    function.setPersonalityFn(
        cast<Constant>(function.getParent()
                           ->getOrInsertFunction("__gcc_personality_v0", current->getFunctionType())
                           .getCallee()));
}

struct Linkage : PassInfoMixin<Linkage> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    SmallPtrSet<Function *, 32> measured;
    for (Function &entryPoint : module) {
      if (!entryPoint.isDeclaration() || !entryPoint.getName().starts_with("pragmeter_"))
        continue;
      bindWhenLoaded(entryPoint);
      for (User *user : entryPoint.users())
        if (auto *call = dyn_cast<CallBase>(user))
          measured.insert(call->getFunction());
    }
    for (Function *function : measured)
      unwindAsInC(*function);
    return PreservedAnalyses::all();
  }
};

} // namespace

void addLinkagePass(PassBuilder &builder) {
  release::atEndOfOptimiser(builder,
                            [](ModulePassManager &passes, auto) { passes.addPass(Linkage{}); });
}

} // namespace pragmeter
