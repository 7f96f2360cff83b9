#include "runtime/system/Loader.h"

#include <climits>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>
#include <span>

namespace pragmeter {
namespace {

/// The program must not find our failures in its own dlerror().
void *clearingError(void *result) {
  if (!result)
    dlerror();
  return result;
}

/// Stops once `visit` returns true, and says whether it did.
template <typename Visit> bool anyLoadedFile(Visit visit) {
  const auto call = [](dl_phdr_info *file, size_t, void *visitor) {
    return int((*static_cast<Visit *>(visitor))(*file));
  };
  return dl_iterate_phdr(call, &visit);
}

std::string_view baseName(const dl_phdr_info &file) {
  const std::string_view path = file.dlpi_name;
  return path.substr(path.rfind('/') + 1);
}

std::span<const ElfW(Phdr)> segments(const dl_phdr_info &file) {
  return {file.dlpi_phdr, file.dlpi_phnum};
}

uintptr_t dynamicEntry(const dl_phdr_info &file, ElfW(Sxword) tag) {
  for (const auto &segment : segments(file))
    if (segment.p_type == PT_DYNAMIC)
      for (auto *entry = reinterpret_cast<const ElfW(Dyn) *>(file.dlpi_addr + segment.p_vaddr);
           entry->d_tag != DT_NULL; ++entry)
        if (entry->d_tag == tag)
          return entry->d_un.d_val;
  return 0;
}

template <typename T> const T *dynamicTable(const dl_phdr_info &file, ElfW(Sxword) tag) {
  const uintptr_t address = dynamicEntry(file, tag);
  // The loader relocates these entries in place, except where they are read-only.
  const bool relative = address && address < file.dlpi_addr;
  return reinterpret_cast<const T *>(relative ? address + file.dlpi_addr : address);
}

/// Relocations name every import, and unlike the symbol table they come with a length.
const char *findImportOf(const dl_phdr_info &file, bool (*wanted)(std::string_view)) {
  const auto *symbols = dynamicTable<ElfW(Sym)>(file, DT_SYMTAB);
  const auto *names = dynamicTable<char>(file, DT_STRTAB);
  for (const auto &[table, size] : {std::pair{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}}) {
    const auto *first = dynamicTable<ElfW(Rela)>(file, table);
    if (!first || !symbols || !names)
      continue;
    for (const auto &relocation : std::span(first, dynamicEntry(file, size) / sizeof *first)) {
      const auto &symbol = symbols[ELF64_R_SYM(relocation.r_info)];
      if (symbol.st_name && symbol.st_shndx == SHN_UNDEF && wanted(names + symbol.st_name))
        return names + symbol.st_name;
    }
  }
  return nullptr;
}

__attribute__((no_sanitize("address"))) void touch(uintptr_t start, size_t bytes) {
  constexpr size_t smallestPage = 4096;
  for (size_t offset = 0; offset < bytes; offset += smallestPage)
    (void)*reinterpret_cast<const volatile char *>(start + offset);
}

} // namespace

bool isStaticallyLinked() { return false; }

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

void releaseLibrary(void *library) {
  if (library)
    dlclose(library);
}

void *findSymbol(void *library, const char *name) {
  return library ? clearingError(dlsym(library, name)) : nullptr;
}

void *findGlobalSymbol(const char *name) { return findSymbol(dlopen(nullptr, RTLD_LAZY), name); }

void *findNextSymbol(const char *name) { return clearingError(dlsym(RTLD_NEXT, name)); }

bool isLoaded(std::string_view prefix) {
  return anyLoadedFile(
      [&](const dl_phdr_info &file) { return baseName(file).starts_with(prefix); });
}

const char *findImport(bool (*wanted)(std::string_view), std::string_view except) {
  const char *found = nullptr;
  anyLoadedFile([&](const dl_phdr_info &file) {
    return !baseName(file).starts_with(except) && (found = findImportOf(file, wanted));
  });
  return found;
}

void touchOwnCode() {
  const auto here = reinterpret_cast<uintptr_t>(&touchOwnCode);
  anyLoadedFile([here](const dl_phdr_info &file) {
    for (const auto &segment : segments(file)) {
      const uintptr_t start = file.dlpi_addr + segment.p_vaddr;
      if (segment.p_type == PT_LOAD && here - start < segment.p_filesz) {
        if (segment.p_flags & PF_R)
          touch(start, segment.p_filesz);
        return true;
      }
    }
    return false;
  });
}

} // namespace pragmeter
