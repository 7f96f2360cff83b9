#include "rewrite/c/Rewriter.h"

#include "rewrite/Announcement.h"
#include "rewrite/c/Anchors.h"
#include "rewrite/c/Placement.h"
#include "rewrite/c/Planner.h"
#include "rewrite/c/RealMacros.h"
#include "rewrite/c/SourceRecorder.h"
#include "rewrite/c/Unwinding.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

using namespace clang;

namespace pragmeter {
namespace {

class Printer : public TextDiagnosticPrinter {
public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
    TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
    if (level < DiagnosticsEngine::Error || diagnostic.getID() >= diag::DIAG_UPPER_LIMIT)
      return;
    if (parserErrors.empty())
      diagnostic.FormatDiagnostic(firstMessage);
    parserErrors.push_back(diagnostic.getLocation());
  }

  std::vector<SourceLocation> parserErrors;
  SmallString<128> firstMessage;
};

class Action : public ASTFrontendAction {
public:
  Action(const Job &job, const Printer &printer, Outcome &outcome)
      : job(job), printer(printer), outcome(outcome) {}

private:
  bool BeginInvocation(CompilerInstance &compiler) override {
    for (const auto &[file, text] : job.respelt)
      compiler.getPreprocessorOpts().addRemappedFile(
          file, llvm::MemoryBuffer::getMemBufferCopy(text, file).release());
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    compiler.setVerboseOutputStream(llvm::nulls()); // For "1 error generated."
    Preprocessor &preprocessor = compiler.getPreprocessor();
    if (job.impersonated)
      impersonate(*job.impersonated, preprocessor);
    compiler.getFrontendOpts().SkipFunctionBodies = job.skipsBodies;
    if (!job.preprocessed) {
      auto owned = std::make_unique<SourceRecorder>(preprocessor);
      recorder = owned.get();
      preprocessor.addPPCallbacks(std::move(owned));
    }
    TokenObserver observer = [this](const Token &token) {
      parsed.tokens.push_back(token);
      if (recorder)
        recorder->see(token);
    };
    auto consumer = std::make_unique<Planner>(compiler, job.automatic, std::move(observer));
    planner = consumer.get();
    return consumer;
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    CompilerInstance &compiler = getCompilerInstance();
    if (!compiler.getDiagnostics().hasErrorOccurred())
      edit(compiler);
    else if (job.preprocessed && !job.automatic.any() && planner->directives().all().empty() &&
             !planner->directives().hasMalformed && job.skipsBodies)
      editDespiteErrors(compiler);
    else if (llvm::all_of(printer.parserErrors, [&](auto error) { return isInClause(error); }))
      outcome.status = Outcome::BadDirective;
  }

  /// With no directive at stake, the sites that Clang could make out are better than none.
  void editDespiteErrors(CompilerInstance &compiler) {
    const std::string errors = std::exchange(outcome.diagnostics, {});
    edit(compiler);
    if (outcome.status != Outcome::Done)
      outcome.diagnostics.insert(0, errors);
    else if (!printer.parserErrors.empty() &&
             (planner->automaticPlans.empty() ||
              planner->automaticPlans.size() < planner->seenSiteTokens().all().size()))
      warn(printer.parserErrors[0],
           "Pragmeter's parser cannot read this (" + std::string(printer.firstMessage) +
               "), so some launches may be charged to the enclosing region");
  }

  void warn(SourceLocation location, const std::string &message) {
    const PresumedLoc place = planner->directives().sources.getPresumedLoc(location);
    if (place.isValid())
      outcome.diagnostics += fmt::format("{}:{}: ", place.getFilename(), place.getLine());
    outcome.diagnostics += "warning: " + message + "\n";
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

  /// Adds the automatic sites that can be placed to `plans`. Returns all in the text's order.
  std::vector<std::pair<Position, size_t>> locate(Text &text, Plans &plans) {
    std::vector<std::pair<Position, size_t>> positions;
    for (const auto &[number, plan] : plans)
      positions.emplace_back(Position{text.directives[number]}, number);
    Anchors anchors(text, parsed, planner->seenSiteTokens(), planner->directives().sources);
    for (const auto &[index, plan] : planner->automaticPlans)
      if (const std::optional<Position> position = anchors.find(plan.site)) {
        positions.emplace_back(*position, text.directives.size() + index);
        plans.emplace(positions.back().second, plan);
      } else {
        warn(plan.site.candidate.siteToken.location,
             "'" + plan.site.name + "' is charged to the enclosing region: " +
                 (text.isPreprocessed ? "Clang and the real compiler read it differently"
                                      : "a macro or header cannot be edited in place; build with "
                                        "pragmeter-cc instead"));
      }
    outcome.diagnostics += planner->remarks;
    size_t number = text.directives.size() + planner->seenSiteTokens().all().size();
    if (!planner->chosenPlans.empty())
      anchors.matchChosen(planner->seenSiteTokens(), planner->directives().sources);
    for (const auto &[anchor, plan] : planner->chosenPlans)
      if (const std::optional<Position> position = anchors.findChosen(plan.site)) {
        positions.emplace_back(*position, number);
        plans.emplace(number++, plan);
      } else {
        outcome.diagnostics += job.automatic.skipped(
            plan.site.file, plan.site.line, plan.site.name,
            text.isPreprocessed ? "Clang and the real compiler read it differently"
                                : "a macro or header cannot be edited in place");
      }
    std::ranges::sort(positions, {},
                      [](const auto &entry) { return std::pair(entry.first.first, entry.second); });
    return positions;
  }

  void edit(CompilerInstance &compiler) {
    const LangOptions &language = compiler.getLangOpts();
    IdentifierTable identifiers(language);
    Text text = job.preprocessed ? tokenisePreprocessed(*job.preprocessed, language, identifiers)
                                 : recorder->finish(planner->directives());
    if (!agreesWith(text))
      return;
    text.hasDeviceSide = language.CUDA && !text.isPreprocessed;

    const RealCompiler *real = job.preprocessed ? job.impersonated : nullptr;
    const Dialect dialect{.cplusplus = language.CPlusPlus != 0,
                          .hasBraceLists = language.CPlusPlus11 != 0,
                          .hasLoopsInConstexpr = language.CPlusPlus14 != 0,
                          .hasX86Frames = real && real->predefined.contains("__x86_64__"),
                          .hasNoPlt = real && real->isGcc() && !language.CUDA,
                          .hasOwnPersonality =
                              real && takesOwnPersonality(*real) && !language.CUDA};
    Plans plans = planner->plans;
    const auto positions = locate(text, plans);
    const bool launches = llvm::any_of(
        plans, [](const auto &entry) { return entry.second.site.kind == PRAGMETER_SITE_LAUNCH; });
    std::string definitions = (plans.empty() ? "" : prelude(dialect)) +
                              (launches ? launchPrelude(dialect) : "") +
                              (launches || language.CUDA ? cudaAnnouncement : "");
    if (!plans.empty() && dialect.hasOwnPersonality)
      definitions.insert(0, personalityPrelude());
    if (!plans.empty() && real && language.CPlusPlus && !language.CUDA)
      definitions += weakPersonality(compiler.getASTContext());
    outcome.status = Outcome::Done;
    for (const auto &[position, number] : positions) {
      definitions += Snippets(plans.at(number), number, dialect).siteDefinition();
      try {
        place(text, plans, number, position, dialect);
      } catch (const Unplaceable &reason) {
        error(plans.at(number).site.pragma->location, reason.what());
        outcome.status = Outcome::BadDirective;
      }
    }
    if (outcome.status == Outcome::Done)
      outcome.text =
          text.directives.empty() && definitions.empty() ? text.contents : text.render(definitions);
    if (const std::string weak = planner->weakDefinitions(); real && !weak.empty())
      outcome.text += "\n# 1 \"<pragmeter>\" 3\n" + weak;
  }

  const Job &job;
  const Printer &printer;
  Outcome &outcome;
  Parsed parsed;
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
