#include "tools/cc/CommandLine.h"

#include "rewrite/source/Dialect.h"
#include "support/commands/Files.h"
#include "support/commands/Strings.h"
#include "support/commands/Suffixes.h"

#include <fstream>

namespace pragmeter {
namespace {

using support::isOneOf, support::startsWithAny;
using Kind = Argument::Kind;

/// A file that cannot be read, or that names itself, is left for the compiler to complain of.
void expand(const Words &words, Words &open, Words &expanded) {
  for (const std::string &word : words) {
    std::optional<std::string> text;
    if (word.starts_with('@') && std::ranges::count(open, word) == 0)
      text = support::readFile(word.substr(1));
    if (!text) {
      expanded.push_back(word);
      continue;
    }
    open.push_back(word);
    expand(splitResponseFile(*text), open, expanded);
    open.pop_back();
  }
}

bool takesValue(std::string_view flag) {
  // clang-format off
  return isOneOf(flag, {
      "-o", "-x", "-I", "-D", "-U", "-L", "-l", "-J", "-A", "-B", "-F", "-T", "-u", "-e", "-z",
      "-MF", "-MT", "-MQ", "-MJ", "-include", "-imacros", "-include-pch", "-isystem", "-iquote",
      "-idirafter", "-iprefix", "-iwithprefix", "-iwithprefixbefore", "-isysroot", "-imultilib",
      "-imultiarch", "-cxx-isystem", "-ivfsoverlay", "-Xlinker", "-Xassembler", "-Xpreprocessor",
      "-Xclang", "-Xflang", "-Xopenmp-target", "-Xarch_host", "-Xarch_device", "-mllvm", "-mmlir",
      "-target", "-arch", "-resource-dir", "-rpath", "-aux-info", "-dumpbase", "-dumpbase-ext",
      "-dumpdir", "-specs", "-wrapper", "-module-dir", "-fintrinsic-modules-path", "--param",
      "--sysroot", "--config", "--output", "--language", "--serialize-diagnostics"});
  // clang-format on
}

Kind kindOf(std::string_view word) {
  if (word == "-" || !word.starts_with('-'))
    return Kind::Input;
  if (isOneOf(word, {"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--precompile"}))
    return Kind::Stage;
  if (startsWithAny(word, {"-o", "--output"}))
    return Kind::Output;
  if (startsWithAny(word, {"-x", "--language"}))
    return Kind::LanguageName;
  if (isOneOf(word, {"-MD", "-MMD", "-MP", "-MG"}) ||
      startsWithAny(word, {"-MF", "-MT", "-MQ", "-Wp,-MD,", "-Wp,-MMD,"}))
    return Kind::Dependencies;
  if (isOneOf(word, {"-cpp", "-nocpp", "-Xpreprocessor", "-fdirectives-only"}) ||
      startsWithAny(word, {"-D", "-U", "-include", "-imacros", "-Wp,"}))
    return Kind::Preprocessor;
  if (startsWithAny(word, {"-l", "-L", "-Wl,", "-Xlinker"}))
    return Kind::Linker;
  if (startsWithAny(word, {"-save-temps", "--save-temps"}))
    return Kind::SaveTemporaries;
  return Kind::Flag;
}

/// Of `-o a`, `-oa` or `--output=a`.
std::string valueOf(const Argument &argument) {
  const std::string &flag = argument.name();
  if (argument.words.size() > 1)
    return argument.words[1];
  return flag.substr(flag.starts_with("--") ? flag.find('=') + 1 : 2);
}

Language languageOf(const std::string &file, const std::string &name) {
  const Suffix suffix = classifySuffix(file);
  const bool named = !name.empty();
  if (named ? fortran::isFortranLanguage(name) : fortran::hasFortranSuffix(file))
    return Language::Fortran;
  if (named ? isOneOf(name, {"c", "c++"}) : suffix == Suffix::C || suffix == Suffix::Cxx)
    return Language::C;
  if (named ? isOneOf(name, {"cpp-output", "c++-cpp-output"})
            : file.ends_with(".i") || file.ends_with(".ii"))
    return Language::PreprocessedC;
  if (named ? name.ends_with("-header") : suffix == Suffix::CHeader || suffix == Suffix::CxxHeader)
    return Language::Header;
  return Language::Other;
}

} // namespace

Words splitResponseFile(std::string_view text) {
  Words words;
  bool inWord = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!quote && std::isspace(static_cast<unsigned char>(c))) {
      inWord = false;
      continue;
    }
    if (!inWord)
      words.emplace_back();
    inWord = true;
    if (c == '\\' && i + 1 < text.size())
      words.back() += text[++i];
    else if (quote ? c == quote : support::isQuote(c))
      quote = quote ? '\0' : c;
    else
      words.back() += c;
  }
  return words;
}

CommandLine::CommandLine(const Words &given) : given(given) {
  Words words, open;
  expand(given, open, words);
  std::string languageName;
  for (size_t i = 0; i < words.size(); ++i) {
    Argument &argument = arguments.emplace_back();
    argument.kind = kindOf(words[i]);
    argument.words = {words[i]};
    if (takesValue(words[i]) && i + 1 < words.size())
      argument.words.push_back(words[++i]);
    // As in -Xclang -include -Xclang FILE, which is how CMake passes a precompiled header.
    if (argument.name() == "-Xclang" && i + 2 < words.size() &&
        isOneOf(words[i], {"-include", "-include-pch", "-imacros"})) {
      argument.kind = Kind::Preprocessor;
      argument.words.insert(argument.words.end(), {words[i + 1], words[i + 2]});
      i += 2;
    }
    if (argument.kind == Kind::LanguageName)
      languageName = valueOf(argument) == "none" ? "" : valueOf(argument);
    if (argument.kind == Kind::Input) {
      argument.languageName = languageName;
      argument.language = languageOf(argument.name(), languageName);
    }
  }
}

bool CommandLine::has(std::string_view flag) const {
  return std::ranges::any_of(arguments, [&](const Argument &a) { return a.name() == flag; });
}

bool CommandLine::hasPrefix(std::string_view prefix) const {
  return std::ranges::any_of(arguments,
                             [&](const Argument &a) { return a.name().starts_with(prefix); });
}

bool CommandLine::isOn(std::string_view name) const {
  bool on = false;
  for (const Argument &argument : arguments) {
    std::string_view flag = argument.name();
    const bool negated = support::consume(flag, "-fno-");
    if ((negated || support::consume(flag, "-f")) && flag == name)
      on = !negated;
  }
  return on;
}

bool CommandLine::links() const {
  if (!only(Kind::Stage).empty() || has("-r"))
    return false;
  return std::ranges::any_of(arguments, [](const Argument &argument) {
    return (argument.kind == Kind::Input && argument.language != Language::Header) ||
           argument.name().starts_with("-l");
  });
}

std::string CommandLine::output() const {
  std::string path;
  for (const Argument &argument : arguments)
    if (argument.kind == Kind::Output)
      path = valueOf(argument);
  return path;
}

std::vector<const Argument *> CommandLine::sources() const {
  std::vector<const Argument *> found;
  for (const Argument &argument : arguments)
    if (argument.isSource())
      found.push_back(&argument);
  return found;
}

Words CommandLine::without(std::initializer_list<Kind> kinds) const {
  Words words;
  for (const Argument &argument : arguments)
    if (std::ranges::count(kinds, argument.kind) == 0)
      words.insert(words.end(), argument.words.begin(), argument.words.end());
  return words;
}

Words CommandLine::only(Kind kind) const {
  Words words;
  for (const Argument &argument : arguments)
    if (argument.kind == kind)
      words.insert(words.end(), argument.words.begin(), argument.words.end());
  return words;
}

Words fitted(const Words &words, const std::string &path) {
  constexpr size_t longest = 100'000;
  std::string text;
  for (const std::string &word : words) {
    text += '"';
    for (const char c : word)
      text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    text += "\"\n";
  }
  if (text.size() <= longest || !(std::ofstream(path) << text).flush())
    return words;
  return {'@' + path};
}

} // namespace pragmeter
