#include "tools/cc/Toolchain.h"

#include "sites/directive/BuildRecord.h"
#include "support/commands/Files.h"
#include "support/commands/Prefix.h"
#include "support/commands/Strings.h"
#include "tools/cc/GccPlugin.h"

#include <set>
#include <sstream>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Of "Debian clang version 22.1.8 (1)" or "GNU Fortran (Debian 12.2.0-14) 12.2.0".
std::string_view versionIn(std::string_view line) {
  constexpr std::string_view word = " version ";
  if (const size_t at = line.find(word); at != std::string_view::npos)
    return line.substr(at + word.size());
  const size_t close = line.find(") ");
  return close == std::string_view::npos ? "" : line.substr(close + 2);
}

fs::path pluginDirectory(const fs::path &prefix) { return prefix / "lib" / "pragmeter"; }

/// The major releases of Clang whose plugin lies in the prefix.
std::set<unsigned> releasesWithPlugin(const fs::path &prefix) {
  constexpr std::string_view stem = "clang-";
  std::set<unsigned> releases;
  std::error_code ignored;
  for (const auto &entry : fs::directory_iterator(pluginDirectory(prefix), ignored)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(stem))
      continue;
    std::string_view rest = std::string_view(name).substr(stem.size());
    if (const auto release = support::consumeNumber(rest); release && rest == ".so")
      releases.insert(*release);
  }
  return releases;
}

/// The link options of pragmeter.cfg, so that both routes link alike.
Words linkOptions(const fs::path &prefix) {
  const fs::path path = prefix / "pragmeter.cfg";
  const std::optional<std::string> text = support::readFile(path);
  if (!text)
    throw std::runtime_error(path.native() + " is missing; link to pragmeter-cc rather than "
                                             "copying it out of its directory");
  constexpr std::string_view placeholder = "<CFGDIR>";
  Words options;
  std::istringstream words(*text);
  for (std::string word; words >> word;) {
    if (word.starts_with('#'))
      std::getline(words, word);
    else if (word.starts_with('$')) {
      if (const size_t at = word.find(placeholder); at != std::string::npos)
        word.replace(at, placeholder.size(), prefix);
      options.push_back(word.substr(1));
    }
  }
  return options;
}

/// The driver's own arguments, from its answer to -###. Empty if it does not tell them.
Words argumentsIn(const std::string &answer) {
  using support::replaced;
  std::istringstream lines(answer);
  for (std::string line; std::getline(lines, line);) {
    // A backslash is plain between gcc's quotes, and a quote is plain in Clang's record.
    if (std::string_view rest = line; support::consume(rest, "COLLECT_GCC_OPTIONS=")) {
      std::string text(rest);
      for (size_t at = 0; (at = text.find(R"('\'')", at)) != std::string::npos;)
        text.replace(at, 4, "_");
      return splitResponseFile(replaced(text, '\\', "_"));
    }
    const Words words = splitResponseFile(line);
    if (auto word = std::ranges::find(words, "-record-command-line"); words.end() - word > 1)
      return splitResponseFile(replaced(replaced(word[1], '"', "_"), '\'', "_"));
  }
  return {};
}

} // namespace

bool Features::readAutomatic(std::string_view option) {
  const std::optional<std::string> problem = automatic.read(option);
  if (problem && !problem->empty())
    throw std::runtime_error(*problem);
  if (problem)
    automaticOptions.emplace_back(option);
  return problem.has_value();
}

Toolchain::Toolchain(Words given, const CommandLine &line, Features features)
    : command(std::move(given)), features(std::move(features)), prefix(installPrefix()) {
  Words question = command;
  // These choose the compiler behind MPICH's and Intel's wrappers.
  for (const Argument &argument : line.arguments)
    for (const char *choice : {"-cc=", "-cxx=", "-fc=", "-f77=", "-f90="})
      if (argument.name().starts_with(choice))
        question.push_back(argument.name());
  std::istringstream answer(ask(question + Words{"--version"}));

  // A wrapper may print lines of its own first.
  for (std::string text, previous; family == Family::Unknown && std::getline(answer, text);
       previous = text) {
    if (contains(text, "clang version "))
      family = Family::Clang;
    else if (contains(text, "flang version ") || contains(text, "flang-new version "))
      family = Family::Flang;
    else if (contains(text, "Cuda compiler driver"))
      family = Family::Nvcc;
    else if (contains(text, "Free Software Foundation") && !versionIn(previous).empty() &&
             !contains(previous, "coreutils")) // env, nice and timeout answer as gcc does.
      family = Family::Gnu;
    if (description.empty() || family != Family::Unknown)
      description = family == Family::Gnu ? previous : text;
  }
  std::string_view version = versionIn(description);
  const bool isOfOurLlvm = version.starts_with(PRAGMETER_LLVM_RELEASE ".");
  major = support::consumeNumber(version).value_or(0);
  // Vendors' forks number themselves after releases that they do not match, with a minor of 0.
  const bool isRelease = version.starts_with(".1.");
  loadsPlugin = family == Family::Clang && (isOfOurLlvm || isRelease) &&
                releasesWithPlugin(prefix).contains(major);
  loadsPass = loadsPlugin || (family == Family::Flang && isOfOurLlvm) || family == Family::Gnu;
  // A link has it too, since with -flto that is where the code is made.
  if (family == Family::Gnu && this->features.countsWork && !line.preprocessesOnly())
    if (const std::optional<std::string> plugin = gccPluginFor(question, major, prefix))
      command.push_back("-fplugin=" + *plugin);
}

void Toolchain::refuseIfUnknown() const {
  if (family == Family::Unknown)
    throw std::runtime_error("cannot drive '" + command.back() + "', which is not gcc, gfortran, " +
                             "Clang, Flang or nvcc (to --version it says \"" + description +
                             "\"); compile what 'pragmeter rewrite FILE -- FLAGS' prints instead");
}

void Toolchain::warnOfUnusableFeatures(const CommandLine &line) const {
  if (!features.countsWork || loadsPass || line.preprocessesOnly() ||
      (line.sources().empty() && family != Family::Nvcc))
    return;
  std::string clangs;
  for (const unsigned release : releasesWithPlugin(prefix))
    clangs += (clangs.empty() ? ", Clang " : " or ") + std::to_string(release) + ".1";
  std::fprintf(stderr,
               "pragmeter-cc: warning: --work counts inside GCC%s and Flang " PRAGMETER_LLVM_RELEASE
               ", so nothing is counted with %s; give regions flops() and bytes() clauses, which "
               "fill the same columns%s\n",
               clangs.c_str(), description.c_str(),
               family == Family::Nvcc ? ". 'pragmeter check FILE' finds FP64 in FP32 kernels" : "");
}

std::string Toolchain::passFlag() const {
  return "-fpass-plugin=" +
         (pluginDirectory(prefix) / ("work-" + std::to_string(major) + ".so")).native();
}

Words Toolchain::pluginFlags(const CommandLine &line) const {
  // Clang 19 would take the flag's link options for inputs, and answer -v with a failed link.
  if (line.only(Argument::Kind::Input).empty() && line.only(Argument::Kind::Linker).empty())
    return {};
  Words flags = {"--config=" + (prefix / "pragmeter.cfg").native()};
  if (!features.countsWork && !features.automatic.any())
    return flags;
  // Linking, assembly and preprocessing leave them unused.
  flags.emplace_back("--start-no-unused-arguments");
  Words options = features.automaticOptions;
  if (!features.automatic.filterPath.empty())
    options.push_back("filter-digest=" +
                      std::to_string(std::hash<std::string>()(features.automatic.filterText)));
  if (features.countsWork)
    options.emplace_back("work");
  for (const std::string &option : options)
    flags.push_back("-fplugin-arg-pragmeter-" + option);
  const bool optimisesApart = !line.only(Argument::Kind::SaveTemporaries).empty() ||
                              line.hasPrefix("-fopenmp-targets") ||
                              (line.isOn("openmp") && line.hasPrefix("--offload-arch"));
  if (features.countsWork && optimisesApart && (!line.links() || !line.sources().empty()))
    flags.push_back(passFlag());
  return flags + Words{"--end-no-unused-arguments"};
}

Words Toolchain::compileFlags(Language language) const {
  const fs::path include = prefix / "include";
  if (language != Language::Fortran && family != Family::Flang)
    return {"-D__PRAGMETER__=1", "-isystem", include};
  Words flags = {"-D__PRAGMETER__=1", "-I" + include.native()};
  const fs::path modules =
      include / "pragmeter" / "modules" /
      ((family == Family::Flang ? "flang-" : "gfortran-") + std::to_string(major));
  if (features.countsWork && family == Family::Flang &&
      loadsPass) // A remark that no pass makes has Flang keep track of lines.
    flags.insert(flags.end(), {passFlag(), "-Rpass=pragmeter"});
  if (fs::exists(modules))
    flags.push_back("-I" + modules.native());
  return flags;
}

Words Toolchain::withRuntime(const Words &arguments, const CommandLine &line) const {
  // The runtime defines libgomp's entry points, so --as-needed would take libgomp for unused.
  const std::string keptGomp = "-Wl,--push-state,--no-as-needed,-lgomp,--pop-state";
  const bool usesGomp = line.has("-lgomp") || line.has("-fopenmp=libgomp") ||
                        (family == Family::Gnu && (line.isOn("openmp") || line.isOn("openacc") ||
                                                   line.hasPrefix("-ftree-parallelize-loops=")));
  return arguments + linkOptions(prefix) + (usesGomp ? Words{keptGomp} : Words{});
}

std::string Toolchain::rewriter(Language language) const {
  const bool isFortran = language == Language::Fortran;
  const fs::path path =
      prefix / "libexec" / "pragmeter" / (isFortran ? "rewrite-fortran" : "rewrite-c");
  if (!fs::exists(path))
    throw std::runtime_error(path.native() + " is missing; rebuild Pragmeter with " +
                             (isFortran ? "Flang's" : "Clang's") + " development files installed");
  return path;
}

std::string Toolchain::nameAndRelease(bool forFortran) const {
  if (family != Family::Gnu)
    return llvmCompilerName(description);
  return (forFortran ? "gfortran " : "gcc ") + releaseAtStart(versionIn(description));
}

Words Toolchain::flagsReceived(const Words &flags, bool forFortran,
                               const std::string &scratch) const {
  Words question = flags + Words{"-###", "-c", "-x", forFortran ? "f95" : "c", "/dev/null"};
  if (family != Family::Gnu)
    question.emplace_back("-frecord-command-line");
  const std::string answer = ask(command + fitted(question, scratch));
  const Words told = argumentsIn(answer);
  // A vendor's Clang may optimise unasked, and then gives its front end a level.
  const bool startsAtO0 = !told.empty() && (family == Family::Gnu || !contains(answer, " \"-O"));
  Words received = startsAtO0 ? Words{"-O0"} : Words{};
  const CommandLine line(told.empty() ? flags : told);
  for (const Argument &argument : line.arguments)
    if (argument.kind == Argument::Kind::Flag && argument.words.size() == 1)
      received.push_back(argument.name());
  return received;
}

} // namespace pragmeter
