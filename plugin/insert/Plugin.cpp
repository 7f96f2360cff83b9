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

private:
  void found(FunctionDecl &function, const std::vector<Site> &sites) override {
    const LangOptions &language = compiler.getLangOpts();
    if (function.isDependentContext() || language.CUDAIsDevice || language.OpenMPIsTargetDevice ||
        compiler.getDiagnostics().hasUncompilableErrorOccurred())
      return;
    if (!runtime)
      runtime = std::make_unique<RuntimeInterface>(compiler, function.getLocation(), precompiles);
    // A sanitizer would object to reading a result that the region left unset.
    insertProbes(function, sites, *runtime,
                 compiler.getCodeGenOpts().OptimizationLevel > 0 && language.Sanitize.empty());
  }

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
