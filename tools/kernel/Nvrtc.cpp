#include "tools/kernel/Nvrtc.h"

#include "support/commands/Strings.h"

#include <algorithm>
#include <dlfcn.h>

namespace pragmeter::kernel {
namespace {

class Library {
public:
  explicit Library(const Toolkit &toolkit) {
    // NVRTC asks for its builtins by name alone, which fails where we find it by a path.
    std::error_code ignored;
    for (const auto &file : std::filesystem::directory_iterator(toolkit.libraries, ignored))
      if (file.path().filename().native().starts_with("libnvrtc-builtins.so."))
        ::dlopen(file.path().c_str(), RTLD_NOW);
    for (const char *name : {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12"})
      for (const std::string &path : {(toolkit.libraries / name).string(), std::string(name)})
        if (!handle)
          handle = ::dlopen(path.c_str(), RTLD_NOW);
  }

  /// Each function returns 0 for success.
  template <typename... Arguments> bool call(const char *name, Arguments... arguments) const {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(::dlsym(handle, name));
    return function && function(arguments...) == 0;
  }

  std::string fetch(void *program, const std::string &getter) const {
    size_t size = 0;
    call((getter + "Size").c_str(), program, &size);
    std::string bytes(size, '\0');
    return size && call(getter.c_str(), program, bytes.data()) ? bytes : "";
  }

  void *handle = nullptr;
};

/// NVRTC knows the flags that shape device code, but only with their values attached.
void translate(const std::vector<std::string> &flags, std::vector<std::string> &options,
               std::vector<std::string> &ignored) {
  for (size_t i = 0; i < flags.size(); ++i) {
    std::string flag = flags[i];
    const std::string name = flag.substr(0, flag.find('='));
    const std::string_view bare =
        std::string_view(name).substr(std::min(name.find_first_not_of('-'), name.size()));
    const bool isLetter =
        flag.starts_with("-D") || flag.starts_with("-U") || flag.starts_with("-I");
    const bool takesValue = support::isOneOf(
        bare, {"std", "maxrregcount", "fmad", "ftz", "prec-div", "prec-sqrt", "Xptxas",
               "ptxas-options", "include", "pre-include", "define-macro", "include-path"});
    if (i + 1 < flags.size() && (isLetter ? flag.size() == 2 : takesValue && name == flag))
      flag += (isLetter ? "" : "=") + flags[++i];
    if (isLetter || takesValue ||
        support::isOneOf(
            bare, {"use_fast_math", "lineinfo", "restrict", "G", "extra-device-vectorization"}))
      options.push_back(flag);
    else if (support::isOneOf(bare, {"Xcompiler", "ccbin"})) // These and -O are for host code.
      i += name == flag;
    else if (!flag.starts_with("-O"))
      ignored.push_back(flag);
  }
}

} // namespace

NvrtcResult compileWithNvrtc(const Toolkit &toolkit, const std::string &source,
                             const std::string &kernel, const std::string &architecture,
                             const std::vector<std::string> &flags) {
  const Library nvrtc(toolkit);
  void *program = nullptr;
  if (!nvrtc.handle ||
      !nvrtc.call("nvrtcCreateProgram", &program, source.c_str(), "kernel.cu", 0, nullptr, nullptr))
    return {"", "error: there is no working libnvrtc in " + toolkit.libraries.string()};

  NvrtcResult result;
  // With -default-device, a host function in the file, such as the reference, does no harm.
  std::vector<std::string> options = {"-arch=" + architecture, "--ptxas-options=-v",
                                      "-default-device", "-I" + toolkit.headers.string(),
                                      "-I" + (toolkit.headers / "cccl").string()};
  // Since 12.9 it has a cache, and a hit there would not run ptxas.
  if (int major = 0, minor = 0;
      nvrtc.call("nvrtcVersion", &major, &minor) && std::pair(major, minor) >= std::pair(12, 9))
    options.emplace_back("--no-cache");
  translate(flags, options, result.ignoredFlags);
  std::vector<const char *> pointers;
  pointers.reserve(options.size());
  for (const std::string &option : options)
    pointers.push_back(option.c_str());

  nvrtc.call("nvrtcAddNameExpression", program, kernel.c_str());
  if (nvrtc.call("nvrtcCompileProgram", program, int(pointers.size()), pointers.data()))
    result.cubin = nvrtc.fetch(program, "nvrtcGetCUBIN");
  result.log = nvrtc.fetch(program, "nvrtcGetProgramLog");
  std::erase(result.log, '\0');
  nvrtc.call("nvrtcDestroyProgram", &program);
  return result;
}

} // namespace pragmeter::kernel
