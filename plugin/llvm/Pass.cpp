#include "plugin/llvm/Pass.h"

#include "plugin/llvm/Counting.h"
#include "sites/release/Differences.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/TargetParser/Triple.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

/// False for device code, and for a module that comes by a second time.
bool wantsCounting(const Module &module) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): LLVM 19 gives a string.
  const Triple target(module.getTargetTriple());
  return !target.isNVPTX() && !target.isAMDGPU() && !target.isSPIRV() &&
         !module.getModuleFlag("openmp-device") && !module.getFunction("pragmeter_counts_work");
}

/// Counted functions write the counts, and a link-time optimiser must not believe otherwise.
void forgetMemoryEffects(Function &function) {
  function.removeFnAttr(Attribute::Memory);
  function.removeFnAttr(Attribute::Speculatable);
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction);
        call && !isa<IntrinsicInst>(call) && !call->isInlineAsm() && mathNameOf(*call).empty() &&
        memoryCallOf(*call) == MemoryCall::None)
      call->removeFnAttr(Attribute::Memory);
}

struct Listen : PassInfoMixin<Listen> {
  std::shared_ptr<Findings> findings;
  bool isBelowO2;

  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const {
    if (wantsCounting(module))
      findings->listen(module.getContext(), isBelowO2);
    return PreservedAnalyses::all();
  }
};

struct Survey : PassInfoMixin<Survey> {
  std::shared_ptr<Findings> findings;

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) const {
    if (wantsCounting(*function.getParent()))
      findings->survey(function);
    return PreservedAnalyses::all();
  }
};

struct CountWork : PassInfoMixin<CountWork> {
  std::shared_ptr<Findings> findings;
  std::shared_ptr<const Options> options;
  std::function<bool(const Module &)> precedesLto;

  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) const {
    findings->stopListening(module.getContext());
    if (!wantsCounting(module))
      return PreservedAnalyses::all();
    const Callees callees(module);
    Runtime runtime(module, *findings);
    auto &ofFunctions = analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
    for (Function &function : module)
      if (callees.isCounted(function)) {
        countIn(function, ofFunctions, {callees, *findings, runtime, options->perBlock});
        forgetMemoryEffects(function);
      }
    runtime.registerModule(precedesLto(module));
    return PreservedAnalyses::none();
  }
};

} // namespace

void addPasses(PassBuilder &builder, std::shared_ptr<const Options> options) {
  const auto findings = std::make_shared<Findings>(options);
  builder.registerPipelineStartEPCallback(
      [findings](ModulePassManager &passes, OptimizationLevel level) {
        passes.addPass(Listen{{}, findings, level.getSpeedupLevel() < 2});
      });
  builder.registerVectorizerStartEPCallback(
      [findings](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(Survey{{}, findings});
      });
  release::atEndOfOptimiser(builder, [findings, options = std::move(options)](
                                         ModulePassManager &passes, auto precedesLto) {
    passes.addPass(CountWork{{}, findings, options, precedesLto});
  });
}

} // namespace pragmeter::work
