#include "runtime/system/Loader.h"

#include <climits>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>

namespace pragmeter {
namespace {

/// The program must not find our failures in its own dlerror().
void *clearingError(void *result) {
  if (!result)
    dlerror();
  return result;
}

/// This code is in lib/libpragmeter.so.1, in bin/pragmeter or in lib/pragmeter/keeper.
std::string findCompanions() {
  const std::string file = fileAt(reinterpret_cast<void *>(&clearingError));
  std::string directory = file.substr(0, file.rfind('/') + 1);
  if (file.ends_with("/pragmeter/keeper"))
    return directory;
  if (directory.ends_with("/bin/"))
    directory.replace(directory.size() - 4, 3, "lib");
  return directory + "pragmeter/";
}

} // namespace

bool isStaticallyLinked() { return false; }
bool hasMpiLinkedIn() { return false; }

void *loadLibrary(const char *name, std::string &error) {
  void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (!library)
    error = dlerror();
  return library;
}

void *libraryAt(const void *address) {
  Dl_info info{};
  if (!dladdr(address, &info) || !info.dli_fname)
    return nullptr;
  return clearingError(dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD));
}

std::string fileAt(const void *address) {
  Dl_info info{};
  link_map *file = nullptr;
  char path[PATH_MAX];
  return dladdr1(address, &info, reinterpret_cast<void **>(&file), RTLD_DL_LINKMAP) &&
                 realpath(*file->l_name ? file->l_name : "/proc/self/exe", path)
             ? path
             : "";
}

std::string companionFile(std::string_view name) {
  static const std::string *const directory = new std::string(findCompanions());
  return std::string(*directory).append(name);
}

void releaseLibrary(void *library) {
  if (library)
    dlclose(library);
}

void *findSymbol(void *library, const char *name) {
  return library ? clearingError(dlsym(library, name)) : nullptr;
}

void *findGlobalSymbol(const char *name) { return findSymbol(dlopen(nullptr, RTLD_LAZY), name); }

void *findNextSymbol(const char *name) { return clearingError(dlsym(RTLD_NEXT, name)); }

const char *findSingleThreadedFlag() {
  return static_cast<const char *>(findGlobalSymbol("__libc_single_threaded"));
}

} // namespace pragmeter
