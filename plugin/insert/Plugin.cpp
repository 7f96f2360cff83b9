// Registers the plugin: it runs before code generation, in the compilation that loads it.
#include "plugin/insert/Inserter.h"
#include "plugin/sites/SiteFinder.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

using namespace clang;

namespace pragmeter {
namespace {

class Instrumenter : public SiteFinder {
public:
  explicit Instrumenter(CompilerInstance &compiler) : SiteFinder(compiler), compiler(compiler) {}

  void HandleTranslationUnit(ASTContext &context) override {
    SiteFinder::HandleTranslationUnit(context);
    const LangOptions &language = compiler.getLangOpts();
    const SourceManager &sources = compiler.getSourceManager();
    if ((launches || (language.CUDA && !language.HIP)) && insertsCode() &&
        compiler.getFrontendOpts().ProgramAction != frontend::GeneratePCH)
      runtimeAt(sources.getLocForStartOfFile(sources.getMainFileID())).announceCuda();
  }

private:
  void found(FunctionDecl &function, const std::vector<Site> &sites) override {
    if (function.isDependentContext() || !insertsCode())
      return;
    launches |= llvm::any_of(sites, [](auto &site) { return site.kind == PRAGMETER_SITE_LAUNCH; });
    // A sanitizer would object to reading a result that the region left unset.
    insertProbes(function, sites, runtimeAt(function.getLocation()),
                 compiler.getCodeGenOpts().OptimizationLevel > 0 &&
                     compiler.getLangOpts().Sanitize.empty());
  }

  bool insertsCode() const {
    const LangOptions &language = compiler.getLangOpts();
    return !language.CUDAIsDevice && !language.OpenMPIsTargetDevice &&
           !compiler.getDiagnostics().hasUncompilableErrorOccurred();
  }

  const RuntimeInterface &runtimeAt(SourceLocation location) {
    if (!runtime)
      runtime = std::make_unique<RuntimeInterface>(compiler, location, precompiles);
    return *runtime;
  }

  bool launches = false;
  CompilerInstance &compiler;
  std::unique_ptr<RuntimeInterface> runtime;
};

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    return std::make_unique<Instrumenter>(compiler);
  }

  bool ParseArgs(const CompilerInstance &compiler,
                 const std::vector<std::string> &arguments) override {
    DiagnosticsEngine &engine = compiler.getDiagnostics();
    for (const std::string &argument : arguments)
      engine.Report(
          engine.getCustomDiagID(DiagnosticsEngine::Error,
                                 "Pragmeter has no option '%0'; remove -fplugin-arg-pragmeter-%0"))
          << argument;
    return arguments.empty();
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): how Clang finds plugins
const FrontendPluginRegistry::Add<Action> registration("pragmeter",
                                                       "measure #pragma meter regions");

} // namespace
} // namespace pragmeter
