#include "tools/cc/Build.h"

#include "support/commands/Scratch.h"
#include "tools/cc/Dependencies.h"
#include "tools/cc/InlineCopies.h"
#include "tools/cc/Job.h"
#include "tools/cc/Warnings.h"

#include <algorithm>
#include <fnmatch.h>
#include <list>
#include <set>
#include <utility>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;
using Kind = Argument::Kind;

class Build {
public:
  Build(const Toolchain &toolchain, const CommandLine &line, const Words &unmeasured)
      : toolchain(toolchain), line(line), unmeasured(unmeasured), copies(line) {}

  int run() {
    const std::vector<const Argument *> sources = line.sources();
    // The sources' own objects are needed to tell what an unmeasured copy displaces.
    const bool needsObjects = !sources.empty() && copies.hasUnmeasured();
    if (toolchain.loadsPlugin && !needsObjects &&
        std::ranges::all_of(sources, [&](const Argument *source) {
          return source->language != Language::Fortran && !isUnmeasured(*source);
        }))
      return handOver(toolchain.pluginFlags(line) + line.given);
    const bool flangPreprocesses = toolchain.family == Family::Flang && line.has("-E");
    if (sources.empty() || line.has("-###") || (line.preprocessesOnly() && !flangPreprocesses) ||
        isMalformed())
      return handOver(untouched());

    deferSignals();
    const Scratch scratch;
    std::list<Step> steps;
    for (const Argument &argument : line.arguments)
      if (argument.kind == Kind::Input && (argument.isSource() || !line.links())) {
        Step &step = steps.emplace_back(
            Job(toolchain, line, argument, scratch.path() / std::to_string(steps.size())));
        step.awaitsModules =
            argument.language == Language::Fortran && steps.size() > 1 && !line.preprocessesOnly();
        if (!step.awaitsModules)
          step.instrumented = instrument(step.job);
      }
    if (std::ranges::none_of(
            steps, [](const Step &step) { return step.instrumented || step.awaitsModules; })) {
      Streams streams;
      for (const Step &step : steps)
        streams.input = step.job.source.isStandardInput() ? step.job.path() : streams.input;
      const int status = pragmeter::run(toolchain.command + untouched(), streams);
      dependOnFilter(steps);
      return checked(status);
    }

    int status = 0;
    for (Step &step : steps) {
      if (step.awaitsModules)
        step.instrumented = instrument(step.job);
      status = std::max(status, compile(step));
    }
    dependOnFilter(steps);
    return status || !line.links() ? status : link(steps, scratch);
  }

private:
  struct Step {
    explicit Step(Job job) : job(std::move(job)) {}
    Job job;
    std::optional<Words> instrumented;
    bool awaitsModules = false; ///< The rewriter reads the module files of earlier sources.
  };

  /// Leaves the whole command to the compiler.
  int handOver(const Words &arguments) const {
    if (!copies.hasUnmeasured() || line.has("-###"))
      become(toolchain.command + arguments);
    deferSignals();
    return checked(pragmeter::run(toolchain.command + arguments));
  }

  int checked(int linkStatus) const {
    if (linkStatus == 0)
      copies.warnOfLostRegions();
    return linkStatus;
  }

  /// The plugin sees to this itself.
  void dependOnFilter(const std::list<Step> &steps) const {
    if (const std::string &filter = toolchain.features.automatic.filterPath;
        !filter.empty() && !toolchain.loadsPlugin)
      for (const Step &step : steps)
        addDependency(step.job, filter);
  }

  bool isUnmeasured(const Argument &source) const {
    return !unmeasured.empty() &&
           (matchesAny(unmeasured, source.name()) || matchesAny(unmeasured, writtenFile(source)));
  }

  /// Commands that the compiler will refuse, and that taking them apart would let through.
  bool isMalformed() const {
    const std::vector<const Argument *> sources = line.sources();
    return (sources.size() > 1 && !line.output().empty() && (line.has("-c") || line.has("-S"))) ||
           std::ranges::any_of(sources, [](const Argument *source) {
             std::error_code ignored;
             return !source->isStandardInput() && !fs::exists(source->name(), ignored);
           });
  }

  /// Directives that are meant to stay as they are must not trip -Wall.
  Words quietFlags(const Argument &source) const {
    const bool kept =
        source.language == Language::Header || (source.language != Language::Fortran &&
                                                (isUnmeasured(source) || unread.contains(&source)));
    return kept ? Words{"-Wno-unknown-pragmas"} : Words{};
  }

  /// The user's own arguments, with what finds our headers and libraries.
  Words untouched() const {
    Words words = line.given;
    std::optional<Language> language;
    for (const Argument *source : line.sources()) {
      words = words + quietFlags(*source);
      if (language != Language::Fortran && source->language != Language::PreprocessedC)
        language = source->language;
    }
    if (!language && line.preprocessesOnly())
      language = Language::C;
    if (language)
      words = words + toolchain.compileFlags(*language);
    return line.links() ? toolchain.withRuntime(words, line) : words;
  }

  std::optional<Words> instrument(Job &job) {
    try {
      return route(job);
    } catch (const Unread &) {
      unread.insert(&job.source);
      return std::nullopt;
    }
  }

  std::optional<Words> route(Job &job) const {
    const Language language = job.source.language;
    if (language == Language::Other || isUnmeasured(job.source))
      return std::nullopt;
    if (language == Language::Fortran) {
      warnOfPragmas(job);
      return line.preprocessesOnly() ? disguisedForFlang(job) : instrumentFortran(job);
    }
    if (toolchain.loadsPlugin)
      return toolchain.pluginFlags(line) + asItIs(job);
    return language == Language::Header ? std::nullopt : instrumentC(job);
  }

  Words asItIs(const Job &job) const {
    return job.flags() + job.dependencyFlags() + line.only(Kind::SaveTemporaries) +
           quietFlags(job.source) + job.input();
  }

  static std::string objectOf(const Job &job) { return job.namesake(".o"); }

  Words stageAndOutput(const Job &job) const {
    if (!line.links())
      return line.only(Kind::Stage) + line.only(Kind::Output);
    if (job.source.language == Language::Header)
      return {};
    Words words = {"-c", "-o", objectOf(job)};
    // Files such as coverage notes go beside the output, and must not vanish with the object.
    const bool leavesFiles = !line.only(Kind::SaveTemporaries).empty() || line.has("--coverage") ||
                             line.has("-gsplit-dwarf") || line.hasPrefix("-fprofile-") ||
                             line.hasPrefix("-fdump-") || line.has("-fstack-usage") ||
                             line.has("-ftest-coverage");
    if (leavesFiles && toolchain.family == Family::Gnu && !line.has("-dumpdir")) {
      const fs::path output = line.output().empty() ? "a" : line.output();
      const bool sameName =
          line.sources().size() == 1 && output.filename() == fs::path(job.source.name()).stem();
      words = words + Words{"-dumpdir", sameName ? (output.parent_path() / "").native()
                                                 : output.native() + "-"};
    }
    return words;
  }

  int compile(Step &step) {
    Job &job = step.job;
    const Words arguments = step.instrumented.value_or(asItIs(job)) + stageAndOutput(job);
    if (!step.instrumented || toolchain.loadsPlugin || line.preprocessesOnly())
      return job.runCompiler(arguments);

    const std::string log = job.temporary("compiler.log");
    const bool isFortran = job.source.language == Language::Fortran;
    const int status = isFortran ? job.runCompiler(arguments, {.errors = log})
                                 : compileWithOwnWarnings(job, arguments, log);
    // The user's own errors are shown against their own text, with its macros.
    if (status && isFortran)
      job.letCompilerSpeak();
    if (status && std::exchange(job.choosesSites, false)) {
      std::fprintf(
          stderr,
          "pragmeter-cc: warning: --auto skips %s: the compiler refuses it with regions added%s\n",
          job.source.name().c_str(),
          toolchain.features.automatic.listsSkipped ? ":" : " (--list-skipped shows why)");
      if (toolchain.features.automatic.listsSkipped)
        Job::show(log);
      step.instrumented = instrument(job);
      return compile(step);
    }
    Job::show(log);
    return status;
  }

  int link(const std::list<Step> &steps, const Scratch &scratch) {
    Words words = toolchain.family == Family::Gnu ? Words{} : Words{"-Qunused-arguments"};
    auto step = steps.begin();
    for (const Argument &argument : line.arguments) {
      if (argument.isSource()) {
        if (const Job &job = step++->job; argument.language != Language::Header)
          copies.add(words.emplace_back(objectOf(job)), argument);
      } else if (!argument.languageName.empty()) {
        words = words + Words{"-x", argument.languageName, argument.name(), "-x", "none"};
      } else if (argument.kind != Kind::LanguageName && argument.kind != Kind::Dependencies) {
        words.insert(words.end(), argument.words.begin(), argument.words.end());
      }
    }
    return checked(pragmeter::run(
        toolchain.command + fitted(toolchain.withRuntime(words, line), scratch.path() / "link")));
  }

  const Toolchain &toolchain;
  const CommandLine &line;
  const Words &unmeasured;
  InlineCopies copies;
  std::set<const Argument *> unread;
};

} // namespace

bool matchesAny(const Words &patterns, const std::string &file) {
  const std::string path = fs::absolute(file).lexically_normal();
  return std::ranges::any_of(patterns, [&](const std::string &pattern) {
    return fnmatch(pattern.c_str(), file.c_str(), 0) == 0 ||
           fnmatch(pattern.c_str(), path.c_str(), 0) == 0 ||
           fnmatch(("*/" + pattern).c_str(), path.c_str(), 0) == 0;
  });
}

int build(const Toolchain &toolchain, const CommandLine &line, const Words &unmeasured) {
  return Build(toolchain, line, unmeasured).run();
}

} // namespace pragmeter
