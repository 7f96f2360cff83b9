#include "rewrite/flags/CudaFlags.h"

#include "sites/directive/Launches.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>

using llvm::StringRef;

namespace pragmeter {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

constexpr unsigned deepestOptionsFile = 16;

/// An option that takes a list, after a space or a '='. `prefix` goes in front of each item.
struct NvccOption {
  StringRef shortName, longName, prefix;
};

constexpr NvccOption nvccOptions[] = {{"-I", "--include-path", "-I"},
                                      {"-D", "--define-macro", "-D"},
                                      {"-U", "--undefine-macro", "-U"},
                                      {"-isystem", "--system-include", "-isystem"},
                                      {"-include", "--pre-include", "-include"},
                                      {"-std", "--std", "-std="},
                                      {"-Xcompiler", "--compiler-options", ""},
                                      {"-optf", "--options-file", "@"},
                                      {"-x", "--x", "-x"}};

Command splitWords(StringRef text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

void translate(const Command &flags, Command &result, unsigned depth);

void translateItem(const NvccOption &option, StringRef item, Command &result, unsigned depth) {
  if (option.prefix == "@") {
    const auto file = llvm::MemoryBuffer::getFile(item);
    if (!file || depth > deepestOptionsFile)
      throw std::runtime_error("cannot read the options file " + item.str() + ": " +
                               (file ? "it names itself" : file.getError().message()));
    translate(splitWords((*file)->getBuffer()), result, depth + 1);
  } else if (option.prefix.empty()) {
    llvm::append_range(result, splitWords(item));
  } else if (option.prefix == "-include") {
    result.insert(result.end(), {"-include", item.str()});
  } else if (option.prefix != "-x") {
    result.push_back((option.prefix + item).str());
  }
}

void translate(const Command &flags, Command &result, unsigned depth) {
  for (size_t i = 0; i < flags.size(); ++i) {
    const StringRef flag = flags[i];
    auto [name, list] = flag.split('=');
    const auto *option = llvm::find_if(nvccOptions, [&](const NvccOption &each) {
      return name == each.shortName || name == each.longName;
    });
    if (option != std::end(nvccOptions)) {
      if (name == flag && i + 1 < flags.size())
        list = flags[++i];
      for (const StringRef item : llvm::split(list, ','))
        translateItem(*option, item, result, depth);
    } else if (flag.ends_with("-extended-lambda")) {
      result.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
    } else if (llvm::is_contained({"-dc", "--device-c"}, flag) ||
               (llvm::is_contained({"-rdc", "--relocatable-device-code"}, name) &&
                (name == flag && i + 1 < flags.size() ? StringRef(flags[++i]) : list) == "true")) {
      result.emplace_back("-D__CUDACC_RDC__");
    } else if (!flag.starts_with("-x")) {
      result.push_back(flags[i]);
    }
  }
}

std::string installedHeaders() {
  std::vector<fs::path> roots;
  if (const auto nvcc = llvm::sys::findProgramByName("nvcc"))
    roots.push_back(fs::canonical(*nvcc).parent_path().parent_path());
  for (const char *root : {std::getenv("CUDA_HOME"), std::getenv("CUDA_PATH")})
    if (root)
      roots.emplace_back(root);
  roots.emplace_back("/usr/local/cuda");
  for (const fs::path &root : roots)
    if (holdsCudaHeaders(root / "include"))
      return root / "include";
  throw std::runtime_error("CUDA's headers were not found; put nvcc on the PATH, or name their "
                           "directory with -I after --");
}

} // namespace

bool isCudaSource(const std::string &file, const Command &flags) {
  StringRef language = StringRef(file).ends_with(".cu") ? "cu" : "";
  for (size_t i = 0; i < flags.size(); ++i)
    if (StringRef flag = flags[i]; flag.consume_front("-x") || flag.consume_front("--x"))
      language = flag.empty() && i + 1 < flags.size() ? StringRef(flags[++i]) : flag.ltrim('=');
  return language == "cu" || language == "cuda";
}

Command translateNvccFlags(const Command &flags) {
  Command result;
  translate(flags, result, 0);
  return result;
}

void hideNvccMacros(RealCompiler &real) {
  std::erase_if(real.commandLineMacros, [&](StringRef macro) {
    const auto [name, value] = macro.split('=');
    const bool isNvccs = name.starts_with("__NVCC") || name.starts_with("__CUDA");
    if (isNvccs)
      real.predefined[name.str()] = value;
    return isNvccs;
  });
}

std::string markCudaHeaders(Command &command) {
  for (size_t i = 0; i < command.size(); ++i) {
    StringRef flag = command[i];
    if (!flag.consume_front("-I") && !flag.consume_front("-isystem"))
      continue;
    std::string directory = flag.empty() && i + 1 < command.size() ? command[i + 1] : flag.str();
    if (!holdsCudaHeaders(directory))
      continue;
    // Naming it again would put it ahead of the C++ library.
    if (std::error_code absent; !fs::equivalent(directory, "/usr/include", absent))
      command.insert(command.end(), {"-isystem", directory});
    return directory;
  }
  return {};
}

void addCudaFlags(Command &command) {
  if (llvm::is_contained(command, "-D__CUDACC_RDC__"))
    command.emplace_back("-fgpu-rdc");
  std::erase_if(command, [](StringRef flag) {
    return flag.starts_with("-D__NVCC") ||
           (flag.starts_with("-D__CUDA") && !flag.starts_with("-D__CUDACC_EXTENDED_LAMBDA__"));
  });
  // As Clang's driver would, which however refuses toolkits that are laid out another way.
  const char *wrappers = PRAGMETER_CLANG_RESOURCE_DIR "/include/cuda_wrappers";
  command.insert(command.begin() + 1, {"-isystem", wrappers, "-Xclang", "-include", "-Xclang",
                                       "__clang_cuda_runtime_wrapper.h"});
  std::string headers = markCudaHeaders(command);
  if (headers.empty()) {
    command.push_back("-I" + installedHeaders());
    headers = markCudaHeaders(command);
  }
  command.insert(command.end(),
                 {"-isystem", headers + "/cccl", "-x", "cuda", "--cuda-host-only", "-nocudainc",
                  "-nocudalib", "-Xclang", "-target-sdk-version=12.0"});
}

} // namespace pragmeter
