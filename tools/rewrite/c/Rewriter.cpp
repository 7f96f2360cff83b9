#include "tools/rewrite/c/Rewriter.h"

#include "tools/rewrite/c/Placement.h"
#include "tools/rewrite/c/Planner.h"
#include "tools/rewrite/c/RealMacros.h"
#include "tools/rewrite/c/SourceRecorder.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/VirtualFileSystem.h>

using namespace clang;

namespace pragmeter {
namespace {

class Printer : public TextDiagnosticPrinter {
public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
    TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
    if (level >= DiagnosticsEngine::Error && diagnostic.getID() < diag::DIAG_UPPER_LIMIT)
      parserErrors.push_back(diagnostic.getLocation());
  }

  std::vector<SourceLocation> parserErrors;
};

class Action : public ASTFrontendAction {
public:
  Action(const Job &job, const Printer &printer, Outcome &outcome)
      : job(job), printer(printer), outcome(outcome) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    compiler.setVerboseOutputStream(llvm::nulls()); // For "1 error generated."
    Preprocessor &preprocessor = compiler.getPreprocessor();
    if (job.impersonated)
      impersonate(*job.impersonated, preprocessor);
    TokenObserver observer;
    if (!job.preprocessed) {
      auto owned = std::make_unique<SourceRecorder>(preprocessor);
      recorder = owned.get();
      preprocessor.addPPCallbacks(std::move(owned));
      observer = [this](const Token &token) { recorder->see(token); };
    }
    auto consumer = std::make_unique<Planner>(compiler, std::move(observer));
    planner = consumer.get();
    return consumer;
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    CompilerInstance &compiler = getCompilerInstance();
    if (!compiler.getDiagnostics().hasErrorOccurred())
      edit(compiler);
    else if (llvm::all_of(printer.parserErrors, [&](auto error) { return isInClause(error); }))
      outcome.status = Outcome::BadDirective;
  }

  bool isInClause(SourceLocation error) const {
    const Pragmas &pragmas = planner->directives();
    if (error.isInvalid())
      return false;
    const SourceLocation place = pragmas.sources.getExpansionLoc(error);
    return llvm::any_of(pragmas.all(), [&](const Pragma *pragma) {
      const SourceLocation start = pragmas.sources.getExpansionLoc(pragma->location);
      return pragma->hasCarrier() && pragmas.sources.isWrittenInSameFile(start, place) &&
             pragmas.sources.getExpansionLineNumber(start) ==
                 pragmas.sources.getExpansionLineNumber(place);
    });
  }

  void error(SourceLocation location, StringRef message) {
    DiagnosticsEngine &engine = getCompilerInstance().getDiagnostics();
    engine.Report(location, engine.getCustomDiagID(DiagnosticsEngine::Error, "#pragma meter: %0"))
        << message;
  }

  /// Each directive in the text must be the one that Clang saw at that turn.
  bool agreesWith(const Text &text) {
    const Pragmas &pragmas = planner->directives();
    if (text.directives.size() == pragmas.all().size() &&
        llvm::all_of(llvm::zip(text.directives, pragmas.all()), [&](const auto &pair) {
          const auto &[index, pragma] = pair;
          const CharSourceRange range = pragmas.sources.getExpansionRange(pragma->location);
          const unsigned line = text.at(index).line;
          return !text.isPreprocessed || pragma->location.isMacroID() ||
                 line == pragmas.sources.getPresumedLineNumber(range.getBegin());
        }))
      return true;
    error({},
          "Clang and the real compiler disagree on which directives are active; make the #if "
          "around them depend on something else than __has_builtin, __has_attribute or the like");
    return false;
  }

  void edit(CompilerInstance &compiler) {
    const LangOptions &language = compiler.getLangOpts();
    IdentifierTable identifiers(language);
    Text text = job.preprocessed ? tokenisePreprocessed(*job.preprocessed, language, identifiers)
                                 : recorder->finish(planner->directives());
    if (!agreesWith(text))
      return;

    const Dialect dialect{.cplusplus = language.CPlusPlus != 0,
                          .hasLoopsInConstexpr = language.CPlusPlus14 != 0,
                          .hasX86Frames =
                              job.preprocessed && compiler.getTarget().getTriple().isX86()};
    std::string definitions = prelude(dialect);
    outcome.status = Outcome::Done;
    for (const auto &[number, plan] : planner->plans) {
      definitions += Snippets(plan, number, dialect).siteDefinition();
      try {
        place(text, planner->plans, number, dialect);
      } catch (const Unplaceable &reason) {
        error(planner->directives().all()[number]->location, reason.what());
        outcome.status = Outcome::BadDirective;
      }
    }
    if (outcome.status == Outcome::Done)
      outcome.text = text.directives.empty() ? text.contents : text.render(definitions);
  }

  const Job &job;
  const Printer &printer;
  Outcome &outcome;
  Planner *planner = nullptr;
  SourceRecorder *recorder = nullptr;
};

} // namespace

Outcome rewrite(const Job &job) {
  Outcome outcome;
  llvm::raw_string_ostream diagnostics(outcome.diagnostics);
  DiagnosticOptions options;
  options.ShowPresumedLoc = true;
  Printer printer(diagnostics, options);
  const auto files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), llvm::vfs::getRealFileSystem());
  tooling::ToolInvocation invocation(job.command, std::make_unique<Action>(job, printer, outcome),
                                     files.get());
  invocation.setDiagnosticConsumer(&printer);
  invocation.run();
  return outcome;
}

} // namespace pragmeter
