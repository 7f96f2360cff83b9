#include "rewrite/c/Rewriter.h"

#include "rewrite/Announcement.h"
#include "rewrite/c/Anchors.h"
#include "rewrite/c/Layout.h"
#include "rewrite/c/Placement.h"
#include "rewrite/c/Planner.h"
#include "rewrite/c/SourceRecorder.h"
#include "rewrite/c/Unwinding.h"
#include "rewrite/c/parse/LateParsing.h"
#include "rewrite/c/parse/Messages.h"
#include "rewrite/c/parse/OpenMPScreen.h"
#include "rewrite/c/parse/RealMacros.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

using namespace clang;

namespace pragmeter {
namespace {

class Action : public ASTFrontendAction {
public:
  Action(const Job &job, Messages &messages, Outcome &outcome)
      : job(job), messages(messages), outcome(outcome) {}

private:
  bool BeginInvocation(CompilerInstance &compiler) override {
    for (const auto &[file, text] : job.respelt)
      compiler.getPreprocessorOpts().addRemappedFile(
          file, llvm::MemoryBuffer::getMemBufferCopy(text, file).release());
    compiler.getFrontendOpts().DisableFree = true; // The process is about to end.
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    compiler.setVerboseOutputStream(llvm::nulls()); // For "1 error generated."
    Preprocessor &preprocessor = compiler.getPreprocessor();
    if (job.impersonated)
      impersonate(*job.impersonated, preprocessor);
    compiler.getFrontendOpts().SkipFunctionBodies = job.skipsBodies;
    if (job.preprocessed && job.impersonated && !job.impersonated->hasSystemDirective &&
        !job.skipsBodies && !compiler.getLangOpts().CUDA)
      parseSystemTemplatesLate(preprocessor, compiler.getLangOpts());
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
    messages.pragmas = &planner->directives();
    if (job.preprocessed) {
      parsed.tokens.reserve(job.preprocessed->size() / 4);
      messages.forgives = true;
      compiler.getDiagnostics().setFatalsAsError(true);
      planner->mendFrom(parsed);
      if (job.hidesOpenMP || (job.impersonated && job.impersonated->isGcc()))
        screenOpenMP(preprocessor, job.hidesOpenMP);
    }
    return consumer;
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    CompilerInstance &compiler = getCompilerInstance();
    if (!messages.forgives && !messages.parserErrors.empty())
      return;
    if (messages.hasBadDirective) {
      outcome.status = Outcome::BadDirective;
      return;
    }
    warnOfLosses();
    edit(compiler);
  }

  /// Of the sites that Clang's errors have cost.
  void warnOfLosses() {
    if (messages.parserErrors.empty())
      return;
    for (const auto [number, pragma] : llvm::enumerate(planner->directives().all()))
      if (pragma->failed && !planner->plans.contains(number)) {
        warn(pragma->location,
             "#pragma meter: this is left out: " +
                 (pragma->bound ? pragma->whyFailed
                                : "Pragmeter's parser cannot follow the function here"));
        const Messages::ParserError &error = messages.errorNear(pragma->headEnd);
        say(placeOf(error.location), "note: the parser cannot read this: " + error.text);
        outcome.lostSites = true;
      }
    const auto isLaunch = [](const auto &each) { return each.kind == PRAGMETER_SITE_LAUNCH; };
    const auto isOfLaunch = [&](const auto &entry) { return isLaunch(entry.second.site); };
    const auto planned = llvm::count_if(planner->automaticPlans, isOfLaunch) +
                         llvm::count_if(planner->plans, isOfLaunch);
    if (planned < llvm::count_if(planner->seenSiteTokens().all(), isLaunch)) {
      const Messages::ParserError &error = messages.parserErrors.front();
      warn(error.location, "Pragmeter's parser cannot read this (" + error.text +
                               "), so some launches may be charged to the enclosing region");
      outcome.lostSites = true;
    }
  }

  std::string placeOf(SourceLocation location) const {
    const PresumedLoc place = planner->directives().sources.getPresumedLoc(location);
    return place.isValid() ? fmt::format("{}:{}: ", place.getFilename(), place.getLine()) : "";
  }

  void say(const std::string &place, const std::string &message) {
    outcome.diagnostics += place + message + "\n";
  }

  void warn(SourceLocation location, const std::string &message) {
    say(placeOf(location), "warning: " + message);
  }

  void error(SourceLocation location, StringRef message) {
    DiagnosticsEngine &engine = getCompilerInstance().getDiagnostics();
    engine.Report(location, engine.getCustomDiagID(DiagnosticsEngine::Error, "#pragma meter: %0"))
        << message;
  }

  /// Keeps the plans whose directives are in the text too, and warns of the text's other ones.
  std::vector<std::pair<Position, size_t>> locateDirectives(const Text &text, Plans &plans) {
    const std::vector<std::optional<size_t>> inText = pairDirectives(text, planner->directives());
    std::set<size_t> unseen(text.directives.begin(), text.directives.end());
    for (const std::optional<size_t> &number : inText)
      if (number)
        unseen.erase(text.directives[*number]);
    std::vector<std::pair<Position, size_t>> positions;
    for (auto [number, plan] : planner->plans) {
      const std::optional<size_t> start = inText[number];
      if (start && (!plan.end || (plan.end = inText[*plan.end]))) {
        positions.emplace_back(Position{text.directives[*start]}, number);
        plans.emplace(number, std::move(plan));
      } else if (start) {
        unseen.insert(text.directives[*start]);
      }
    }
    for (const size_t index : unseen)
      say(fmt::format("{}:{}: ", text.origins[text.at(index).origin].file(), text.at(index).line),
          "warning: #pragma meter: this is left out: Pragmeter's parser takes another branch of "
          "#if here than your compiler");
    return positions;
  }

  /// Puts the sites that can be placed into `plans`. Returns them in the text's order.
  std::vector<std::pair<Position, size_t>> locate(Text &text, Anchors &anchors, Plans &plans) {
    std::vector<std::pair<Position, size_t>> positions = locateDirectives(text, plans);
    const size_t directives = planner->directives().all().size();
    for (const auto &[index, plan] : planner->automaticPlans)
      if (const std::optional<Position> position = anchors.find(plan.site)) {
        positions.emplace_back(*position, directives + index);
        plans.emplace(positions.back().second, plan);
      } else {
        warn(plan.site.candidate.siteToken.location,
             "'" + plan.site.name + "' is charged to the enclosing region: " +
                 (text.isPreprocessed ? "Clang and the real compiler read it differently"
                                      : "a macro or header cannot be edited in place; build with "
                                        "pragmeter-cc instead"));
      }
    outcome.diagnostics += planner->remarks;
    size_t number = directives + planner->seenSiteTokens().all().size();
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

  /// Returns the definitions of the aliases that it has put into the text.
  std::string placeLambdaAliases(Text &text, Anchors &anchors) {
    const LambdaAliases aliases = planner->lambdaAliases();
    if (!aliases.empty() && planner->chosenPlans.empty())
      anchors.matchChosen(planner->seenSiteTokens(), planner->directives().sources);
    std::set<std::string> names;
    std::string definitions;
    for (const auto &[body, alias] : aliases) {
      const std::optional<Position> type = anchors.findBefore(body, alias.type);
      // Anything else beside it may be a part of the type that Clang's range leaves out.
      if (!type || !text[type->first - 1].isOneOf(tok::l_paren, tok::comma, tok::kw_const) ||
          !text[*type->last + 1].isOneOf(tok::identifier, tok::amp, tok::ampamp, tok::star,
                                         tok::comma, tok::r_paren, tok::kw_const) ||
          text[type->first].isOneOf(tok::kw_struct, tok::kw_class, tok::kw_union))
        continue;
      text.openBefore(type->first, alias.name + "<");
      text.closeAfter(*type->last, ">");
      if (names.insert(alias.name).second)
        definitions += "template <class __T> using " + alias.name + " = __T;\n";
    }
    return definitions;
  }

  void edit(CompilerInstance &compiler) {
    const LangOptions &language = compiler.getLangOpts();
    IdentifierTable identifiers(language);
    Text text = job.preprocessed ? tokenisePreprocessed(*job.preprocessed, language, identifiers)
                                 : recorder->finish(planner->directives());
    text.hasDeviceSide = language.CUDA && !text.isPreprocessed;

    const RealCompiler *real = job.preprocessed ? job.impersonated : nullptr;
    const Dialect dialect{.cplusplus = language.CPlusPlus != 0,
                          .hasBraceLists = language.CPlusPlus11 != 0,
                          .hasLoopsInConstexpr = language.CPlusPlus14 != 0,
                          .hasX86Frames = real && real->predefined.contains("__x86_64__"),
                          .hasNoPlt = real && real->isGcc() && !language.CUDA,
                          .hasOwnPersonality = real && takesOwnPersonality(*real) &&
                                               !needsStrongPersonality(*real, job.build) &&
                                               !language.CUDA,
                          // Only the runtime can take counted work.
                          .takesInlineCalls = real && takesInlineCalls(*real) && !language.CUDA &&
                                              job.automatic.any() && !job.countsWork};
    outcome.hasPlainLayout = real && real->isGcc() && !language.CUDA && hasPlainLayout(text, *real);
    Plans plans;
    Anchors anchors(text, parsed, planner->seenSiteTokens(), planner->directives().sources);
    const auto positions = locate(text, anchors, plans);
    linkHoisted(plans);
    const bool launches = llvm::any_of(
        plans, [](const auto &entry) { return entry.second.site.kind == PRAGMETER_SITE_LAUNCH; });
    std::string definitions = (plans.empty() ? "" : prelude(dialect)) +
                              (launches ? launchPrelude(dialect) : "") +
                              (launches || language.CUDA ? cudaAnnouncement : "");
    if (!plans.empty() && dialect.hasOwnPersonality)
      definitions.insert(0, personalityPrelude());
    // What Clang has dropped may have cleanups.
    if (!plans.empty() && real && language.CPlusPlus && !language.CUDA &&
        messages.parserErrors.empty() && !needsStrongPersonality(*real, job.build))
      definitions += weakPersonality(compiler.getASTContext());
    if (!plans.empty() && real && real->isGcc() && !language.CUDA)
      definitions += placeLambdaAliases(text, anchors);
    outcome.status = Outcome::Done;
    for (const auto &[position, number] : positions) {
      definitions += Snippets(plans.at(number), number, dialect).siteDefinition(job.build);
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
  Messages &messages;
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
  Messages messages(diagnostics, options);
  const auto files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), llvm::vfs::getRealFileSystem());
  tooling::ToolInvocation invocation(job.command, std::make_unique<Action>(job, messages, outcome),
                                     files.get());
  invocation.setDiagnosticConsumer(&messages);
  invocation.run();
  return outcome;
}

} // namespace pragmeter
