#include "plugin/clang/WorkCounter.h"

#include "plugin/clang/ArrayNames.h"
#include "sites/precision/Promotions.h"

using namespace clang;

namespace pragmeter {

WorkCounter::WorkCounter(CompilerInstance &compiler, bool perBlock) {
  options->perBlock = perBlock;
  CodeGenOptions &generation = compiler.getCodeGenOpts();
  if (generation.DisableLLVMPasses && generation.PassPlugins.empty()) {
    DiagnosticsEngine &engine = compiler.getDiagnostics();
    engine.Report(engine.getCustomDiagID(
        DiagnosticsEngine::Error,
        "Pragmeter cannot count work when Clang optimises in a separate "
        "step, as with -save-temps or offloading; build with pragmeter-cc --work"));
  }
  // As for -Rpass: instructions know their lines, and the object file gets no debug information.
  if (generation.getDebugInfo() == llvm::codegenoptions::NoDebugInfo &&
      !compiler.getLangOpts().CUDAIsDevice && !compiler.getLangOpts().OpenMPIsTargetDevice)
    generation.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  generation.PassBuilderCallbacks.emplace_back(
      [options = options](llvm::PassBuilder &builder) { work::addPasses(builder, options); });
}

void WorkCounter::readSource(ASTContext &context) {
  const LangOptions &language = context.getLangOpts();
  if (language.CUDAIsDevice || language.OpenMPIsTargetDevice ||
      context.getDiagnostics().hasErrorOccurred())
    return;
  options->arrays = arrayNamesIn(context);
  for (const FoundPromotion &found : findPromotions(context)) {
    options->promotions.push_back(found.promotion);
    if (found.onDevice)
      reportPromotion(found, context.getDiagnostics(), DiagnosticsEngine::Remark);
  }
}

} // namespace pragmeter
