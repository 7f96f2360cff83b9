// Registers the plugin: it runs before code generation, in the compilation that loads it.
#include "plugin/clang/Inserter.h"
#include "plugin/clang/PluginOptions.h"
#include "plugin/clang/WorkCounter.h"
#include "plugin/llvm/Expansion.h"
#include "plugin/llvm/Linkage.h"
#include "sites/SiteFinder.h"
#include "sites/bind/Inlining.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

using namespace clang;

namespace pragmeter {
namespace {

bool fusesProducts(const CompilerInstance &compiler) {
  const LangOptions &language = compiler.getLangOpts();
  const TargetInfo &target = compiler.getTarget();
  return language.getDefaultFPContractMode() == LangOptions::FPM_Fast &&
         (!target.getTriple().isX86() || target.hasFeature("fma"));
}

class Instrumenter : public SiteFinder {
public:
  Instrumenter(CompilerInstance &compiler, const PluginOptions &options)
      : SiteFinder(compiler, options.automatic), compiler(compiler) {
    if (options.countsWork)
      workCounter.emplace(compiler, options.perBlock);
    // Only the runtime can take counted work, and an external assembler takes one syntax.
    else if (compiler.getCodeGenOpts().getInlineAsmDialect() == CodeGenOptions::IAD_ATT)
      compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(addExpansionPass);
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(addLinkagePass);
    this->options.fusesProducts = fusesProducts(compiler);
  }

  void HandleTranslationUnit(ASTContext &context) override {
    SiteFinder::HandleTranslationUnit(context);
    if (insertsCode())
      llvm::errs() << remarks;
    dependOnFilter();
    if (workCounter)
      workCounter->readSource(context);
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
    // A directive must not make it too large to inline, since no file may define it.
    if (existsOnlyInline(function) && !function.hasAttr<NoInlineAttr>() &&
        !function.hasAttr<TargetAttr>())
      function.addAttr(AlwaysInlineAttr::CreateImplicit(function.getASTContext()));
    // A sanitizer would object to reading a result that the region left unset.
    insertProbes(function, sites, runtimeAt(function.getLocation()),
                 compiler.getCodeGenOpts().OptimizationLevel > 0 &&
                     compiler.getLangOpts().Sanitize.empty());
  }

  void settled(const Site &site, bool isKept) override {
    if (runtime && insertsCode())
      runtime->settle(site, isKept);
  }

  /// Dependency files list what __has_include finds.
  void dependOnFilter() const {
    PPCallbacks *listeners = compiler.getPreprocessor().getPPCallbacks();
    if (listeners && !options.filterPath.empty())
      listeners->HasInclude({}, options.filterPath, false,
                            compiler.getFileManager().getOptionalFileRef(options.filterPath),
                            SrcMgr::C_User);
  }

  bool insertsCode() const {
    const LangOptions &language = compiler.getLangOpts();
    return !language.CUDAIsDevice && !language.OpenMPIsTargetDevice &&
           !compiler.getDiagnostics().hasUncompilableErrorOccurred();
  }

  RuntimeInterface &runtimeAt(SourceLocation location) {
    if (!runtime)
      runtime = std::make_unique<RuntimeInterface>(compiler, location, precompiles);
    return *runtime;
  }

  bool launches = false;
  CompilerInstance &compiler;
  std::unique_ptr<RuntimeInterface> runtime;
  std::optional<WorkCounter> workCounter;
};

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    return std::make_unique<Instrumenter>(compiler, options);
  }

  bool ParseArgs(const CompilerInstance &compiler,
                 const std::vector<std::string> &arguments) override {
    return options.read(arguments, compiler.getDiagnostics());
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

  PluginOptions options;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): how Clang finds plugins
const FrontendPluginRegistry::Add<Action> registration("pragmeter",
                                                       "measure #pragma meter regions");

} // namespace
} // namespace pragmeter
