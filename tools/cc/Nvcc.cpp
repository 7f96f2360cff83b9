#include "tools/cc/Nvcc.h"

#include "support/commands/Files.h"
#include "support/commands/Scratch.h"
#include "support/commands/Strings.h"
#include "tools/cc/Job.h"

#include <algorithm>
#include <sstream>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

constexpr unsigned deepestOptionsFile = 16;

/// The value of the option at `word`, if it has one of these names. Leaves `word` on the value.
std::optional<std::string> takeValue(Words::const_iterator &word, Words::const_iterator end,
                                     std::initializer_list<std::string_view> names) {
  const size_t equals = word->find('=');
  if (!support::isOneOf(std::string_view(*word).substr(0, equals), names))
    return std::nullopt;
  if (equals != std::string::npos)
    return word->substr(equals + 1);
  return word + 1 == end ? std::nullopt : std::optional(*++word);
}

/// nvcc warns of a second -ccbin, so the user's must go, wherever it is.
struct Arguments {
  Words words;
  std::optional<std::string> host;

  void read(const Words &given, unsigned depth = 0) {
    for (auto word = given.begin(); word != given.end(); ++word)
      if (auto named = takeValue(word, given.end(), {"-ccbin", "--compiler-bindir"})) {
        host = std::move(named);
      } else if (const auto files = takeValue(word, given.end(), {"-optf", "--options-file"})) {
        std::istringstream list(*files);
        for (std::string file; std::getline(list, file, ',');)
          if (!readIfNamesHost(support::readFile(file).value_or(""), depth))
            words = words + Words{"--options-file", file};
      } else {
        words.push_back(*word);
      }
  }

  void readVariable(const char *name) {
    if (const char *text = std::getenv(name); text && readIfNamesHost(text, 0))
      unsetenv(name);
  }

  bool readIfNamesHost(std::string_view text, unsigned depth) {
    Arguments inner;
    if (depth < deepestOptionsFile)
      inner.read(splitResponseFile(text), depth + 1);
    if (!inner.host)
      return false;
    words = words + inner.words;
    host = inner.host;
    return true;
  }
};

/// nvcc takes each of these values from a list of its own, or as a number.
std::string deviceFlagsIn(const Words &words, unsigned depth = 0) {
  constexpr std::pair<std::string_view, std::string_view> valued[] = {
      {"-arch", "--gpu-architecture"},
      {"-code", "--gpu-code"},
      {"-gencode", "--generate-code"},
      {"-maxrregcount", "--maxrregcount"},
      {"-ftz", "--ftz"},
      {"-fmad", "--fmad"},
      {"-prec-div", "--prec-div"},
      {"-prec-sqrt", "--prec-sqrt"},
      {"-rdc", "--relocatable-device-code"}};
  std::string text;
  for (auto word = words.begin(); word != words.end(); ++word) {
    // Their values may look like flags.
    if (takeValue(word, words.end(),
                  {"-D", "--define-macro", "-run-args", "--run-args", "-Xcompiler",
                   "--compiler-options", "-Xlinker", "--linker-options"}))
      continue;
    if (support::isOneOf(*word, {"-G", "--device-debug", "-lineinfo", "--generate-line-info",
                                 "-dlto", "--dlink-time-opt", "-use_fast_math", "--use_fast_math"}))
      text += *word + ' ';
    if (const auto files = takeValue(word, words.end(), {"-optf", "--options-file"}))
      for (const std::string &file :
           depth < deepestOptionsFile ? support::split(*files, ',') : Words{})
        text += deviceFlagsIn(splitResponseFile(support::readFile(file).value_or("")), depth + 1);
    for (const auto &[name, longName] : valued)
      if (const auto value = takeValue(word, words.end(), {name, longName}))
        text += std::string(name) + '=' + support::replaced(*value, ' ', "") + ' ';
  }
  return text;
}

Words wordsOfVariable(const char *name) {
  const char *text = std::getenv(name);
  return splitResponseFile(text ? text : "");
}

bool compilesNothing(const Words &arguments) {
  return std::ranges::any_of(arguments, [](const std::string &word) {
    return support::isOneOf(word, {"-E", "--preprocess", "-M", "--generate-dependencies", "-MM",
                                   "--generate-nonsystem-dependencies", "-dryrun", "--dryrun"});
  });
}

/// `host` is a compiler, a directory with gcc and g++, or empty. Returns what takes its place.
std::string createStandIns(const NvccRun &run, const fs::path &host, const Words &options) {
  std::error_code absent;
  const bool namesProgram = !host.empty() && !fs::is_directory(host, absent);
  fs::create_directory(run.standIns());
  for (const std::string &name : namesProgram ? Words{host.filename()} : Words{"gcc", "g++"})
    fs::create_symlink(fs::canonical("/proc/self/exe"), run.standIns() / name);
  std::string settings;
  for (const std::string &setting : Words{namesProgram ? host.parent_path() : host} + options)
    settings += setting + '\0';
  support::writeFile(run.settings(), settings);
  setenv(NvccRun::variable, run.directory.c_str(), 1);
  return namesProgram ? run.standIns() / host.filename() : run.standIns();
}

/// The rewriter reads the host side only, and so cannot refuse these.
void warnOfDeviceDirectives(const NvccRun &run) {
  std::optional<std::string> known = support::readFile(run.directives(false));
  std::istringstream places(support::readFile(run.directives(true)).value_or(""));
  for (std::string place; known && std::getline(places, place);)
    if (('\n' + *known).find('\n' + place + '\n') == std::string::npos) {
      std::fprintf(stderr,
                   "%s: warning: device code cannot be measured from inside; move this directive "
                   "to the host code that launches it\n",
                   place.c_str());
      *known += place + '\n';
    }
}

} // namespace

int driveNvcc(const Toolchain &toolchain, const Words &given, const Words &unmeasured) {
  if (compilesNothing(given))
    become(toolchain.command + given + toolchain.compileFlags(Language::C));

  Arguments arguments;
  if (const char *host = std::getenv("NVCC_CCBIN"))
    arguments.host = host;
  arguments.readVariable("NVCC_PREPEND_FLAGS");
  arguments.read(given);
  arguments.readVariable("NVCC_APPEND_FLAGS");

  deferSignals();
  const Scratch scratch;
  const NvccRun shared{scratch.path()};
  Words options = toolchain.features.automaticOptions;
  for (const std::string &pattern : unmeasured)
    options.push_back("unmeasured=" + pattern);
  const std::string standIn = createStandIns(shared, arguments.host.value_or(""), options);
  support::writeFile(shared.deviceFlags(),
                     deviceFlagsIn(wordsOfVariable("NVCC_PREPEND_FLAGS") + arguments.words +
                                   wordsOfVariable("NVCC_APPEND_FLAGS")));
  const int status = run(toolchain.command + Words{"-ccbin", standIn} + arguments.words);
  if (status && !fs::exists(shared.stopped()))
    return status;
  warnOfDeviceDirectives(shared);
  Job::show(shared.warnings());
  Job::show(shared.errors());
  return fs::exists(shared.errors()) ? 1 : status;
}

} // namespace pragmeter
