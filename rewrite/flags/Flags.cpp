#include "rewrite/flags/Flags.h"

#include "rewrite/flags/CudaFlags.h"
#include "sites/directive/Launches.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

using llvm::StringRef;

namespace pragmeter {
namespace {

using Command = std::vector<std::string>;

constexpr const char *clangProgram = PRAGMETER_LLVM_BIN_DIR "/clang";
constexpr const char *clangHeaders = PRAGMETER_CLANG_RESOURCE_DIR "/include/";

bool takesValue(StringRef flag) {
  return llvm::is_contained({"-I", "-D", "-U", "-x", "-isystem", "-iquote", "-idirafter",
                             "-isysroot", "-imacros", "--sysroot"},
                            flag);
}

bool changesReading(StringRef flag, bool knowsRealMacros) {
  const auto startsWithAny = [&](std::initializer_list<StringRef> prefixes) {
    return llvm::any_of(prefixes, [&](StringRef prefix) { return flag.starts_with(prefix); });
  };
  if (startsWithAny({"-I", "-D", "-U", "-x", "-O", "-std=", "-isystem", "-iquote", "-idirafter",
                     "--sysroot=", "-nostdinc", "-stdlib=", "-Wp,-D", "-Wp,-U",
                     "-ffile-prefix-map=", "-fmacro-prefix-map=", "-ftemplate-depth=",
                     "-fconstexpr-depth="}) ||
      llvm::is_contained({"-ansi", "-pthread", "-m32", "-m64", "-trigraphs"}, flag))
    return true;
  if (!knowsRealMacros && startsWithAny({"-march=", "-mavx", "-msse", "-mfma"}))
    return true;
  return (flag.consume_front("-fno-") || flag.consume_front("-f")) &&
         llvm::is_contained({"openmp", "openmp-simd", "openacc", "exceptions", "rtti",
                             "signed-char", "unsigned-char", "short-enums", "short-wchar",
                             "char8_t", "fast-math", "ms-extensions", "gnu89-inline",
                             "operator-names", "access-control"},
                            flag);
}

/// The real compiler's default standard, which Clang's may differ from.
void addStandard(Command &command, const RealCompiler &real) {
  const bool cplusplus = real.predefined.contains("__cplusplus");
  command.insert(command.end(), {"-x", cplusplus ? "c++" : "c"});
  const auto found = real.predefined.find(cplusplus ? "__cplusplus" : "__STDC_VERSION__");
  long version = 0;
  if (found != real.predefined.end())
    StringRef(found->second).rtrim('L').getAsInteger(10, version);
  const long year = version / 100;
  if (cplusplus)
    command.emplace_back(year > 2023   ? "-std=gnu++26"
                         : year > 2020 ? "-std=gnu++23"
                         : year > 2017 ? "-std=gnu++20"
                         : year > 2014 ? "-std=gnu++17"
                                       : "-std=gnu++14");
  else
    command.emplace_back(year > 2017 ? "-std=gnu23" : "-std=gnu17");
}

/// The directory that a flag such as -I names, and whether that is one of the system's.
struct Named {
  StringRef directory;
  bool isSystem;
};

std::vector<Named> namedDirectories(const Command &command) {
  std::vector<Named> named;
  for (size_t i = 0; i < command.size(); ++i) {
    StringRef flag = command[i];
    const bool isSystem = flag.consume_front("-isystem") || flag.consume_front("-idirafter");
    if (isSystem || flag.consume_front("-I") || flag.consume_front("-iquote"))
      named.push_back({flag.empty() && i + 1 < command.size() ? command[i + 1] : flag, isSystem});
  }
  return named;
}

/// The one with a compiler's own stdarg.h and intrinsics, which no other compiler can read.
bool isCompilersOwn(const std::string &directory) {
  return llvm::sys::fs::exists(directory + "/stdarg.h") &&
         llvm::sys::fs::exists(directory + "/iso646.h") &&
         !llvm::sys::fs::exists(directory + "/stdio.h");
}

/// Gives Clang the real compiler's search path, which wrappers such as mpicc add to unseen.
void addSearchPath(Command &command, const RealCompiler &real, const Command &flags) {
  // The user's directories come first. The list does not say where they end, but its files do.
  const std::vector<std::string> &path = real.searchPath;
  const std::vector<Named> named = namedDirectories(flags);
  size_t users = 0;
  for (const auto &[file, inclusions] : real.inclusions) {
    std::optional<size_t> innermost;
    for (const auto [index, directory] : llvm::enumerate(path))
      if (StringRef(file).starts_with((StringRef(directory).rtrim('/') + "/").str()) &&
          (!innermost || directory.size() > path[*innermost].size()))
        innermost = index;
    if (innermost && llvm::none_of(named, [&](const Named &each) {
          return each.isSystem && llvm::sys::fs::equivalent(each.directory, path[*innermost]);
        }))
      users = std::max(users, *innermost + 1);
  }
  command.emplace_back("-nostdinc");
  for (const auto [index, directory] : llvm::enumerate(path))
    command.insert(command.end(), {index < users ? "-I" : "-isystem",
                                   isCompilersOwn(directory) ? clangHeaders : directory});
}

/// Headers that Clang would not find, such as gcc's quadmath.h, show in the files that were read.
void addHiddenIncludes(Command &command, const RealCompiler &real) {
  std::set<std::string> included, directories;
  for (const std::string &file : real.userFiles) {
    if (isInCudaToolkit(file))
      continue;
    const auto buffer = llvm::MemoryBuffer::getFile(file);
    for (StringRef line : llvm::split(buffer ? (*buffer)->getBuffer() : "", '\n')) {
      line = line.ltrim();
      if (line.consume_front("#") && (line = line.ltrim()).consume_front("include"))
        included.insert("/" +
                        line.ltrim(" \t<\"")
                            .take_until([](char letter) { return letter == '>' || letter == '"'; })
                            .str());
    }
  }
  for (const std::string &name : included) {
    if (llvm::sys::fs::exists(clangHeaders + name))
      continue;
    for (StringRef file : real.allFiles)
      if (file.consume_back(name) && !file.contains("/c++/") && !file.ends_with("/bits"))
        directories.insert(file.str());
  }
  // Naming one again would make it the system's, and move it behind those.
  for (const Named &named : namedDirectories(command))
    std::erase_if(directories, [&](const std::string &directory) {
      return llvm::sys::fs::equivalent(directory, named.directory);
    });
  for (const std::string &directory : directories)
    command.insert(command.end(), {"-idirafter", directory});
}

} // namespace

Command parserCommand(const std::string &file, const Command &given, const RealCompiler *real,
                      bool isCuda) {
  // These may stand between an option and its value.
  Command flags = given;
  std::erase_if(flags,
                [](StringRef flag) { return flag == "-Xclang" || flag == "-Xpreprocessor"; });
  // The user's compiler gives the warnings, also those that Clang takes for errors.
  Command command{clangProgram,          "-resource-dir",    PRAGMETER_CLANG_RESOURCE_DIR,
                  "-fsyntax-only",       "-Wno-everything",  "-ferror-limit=0",
                  "-fno-spell-checking", "-D__PRAGMETER__=1"};
  if (real) {
    addStandard(command, *real);
    for (const std::string &macro : real->commandLineMacros)
      command.push_back("-D" + macro);
    if (real->predefined.contains("_OPENMP"))
      command.emplace_back("-fopenmp");
    if (real->predefined.contains("_OPENACC"))
      command.emplace_back("-fopenacc");
  }
  const bool knowsPath = real && !real->searchPath.empty();
  const auto isOverruled = [&](StringRef flag) {
    // gcc passes over the standard of the other language.
    if (real && !real->predefined.empty() && flag.starts_with("-std="))
      return flag.contains("++") != real->predefined.contains("__cplusplus");
    return knowsPath && (flag.starts_with("-I") || flag.starts_with("-isystem") ||
                         flag.starts_with("-idirafter"));
  };
  for (size_t i = 0; i < flags.size(); ++i) {
    const bool hasNext = i + 1 < flags.size();
    if (isOverruled(flags[i]))
      i += takesValue(flags[i]);
    else if (flags[i] == "-include" &&
             hasNext) // Past the driver, which would take gcc's .gch file.
      command.insert(command.end(), {"-Xclang", "-include", "-Xclang", flags[++i]});
    else if (takesValue(flags[i]) && hasNext)
      command.insert(command.end(), {flags[i], flags[i + 1]}), ++i;
    else if (changesReading(flags[i], real != nullptr))
      command.push_back(flags[i]);
  }
  if (knowsPath)
    addSearchPath(command, *real, flags);
  if (real)
    addHiddenIncludes(command, *real);
  if (isCuda)
    addCudaFlags(command);
  else
    markCudaHeaders(command);
  command.push_back(file);
  return command;
}

} // namespace pragmeter
