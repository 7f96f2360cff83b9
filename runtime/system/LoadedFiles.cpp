#include "runtime/system/LoadedFiles.h"

#include "runtime/system/ElfTables.h"

#include <algorithm>
#include <utility>

namespace pragmeter {
namespace {

bool holds(const dl_phdr_info &file, uintptr_t address) {
  return std::ranges::any_of(elf::segments(file), [&](const auto &segment) {
    return segment.p_type == PT_LOAD &&
           address - file.dlpi_addr - segment.p_vaddr < segment.p_memsz;
  });
}

/// The first definition of `name`, if that is in one of Pragmeter's libraries; else 0.
uintptr_t findOurs(std::string_view name) {
  uintptr_t ours = 0;
  elf::anyLoadedFile([&](const dl_phdr_info &file) {
    const uintptr_t address = elf::findExport(file, name);
    if (elf::baseName(file) == "libpragmeter.so.1" || elf::baseName(file) == "libpapi_wrap.so.1")
      ours = address;
    return address != 0;
  });
  return ours;
}

__attribute__((no_sanitize("address"))) void touch(uintptr_t start, size_t bytes) {
  constexpr size_t smallestPage = 4096;
  for (size_t offset = 0; offset < bytes; offset += smallestPage)
    (void)*reinterpret_cast<const volatile char *>(start + offset);
}

} // namespace

bool isLoaded(std::string_view prefix) {
  return elf::anyLoadedFile(
      [&](const dl_phdr_info &file) { return elf::baseName(file).starts_with(prefix); });
}

const char *findImport(bool (*wanted)(std::string_view), std::string_view except) {
  const char *found = nullptr;
  elf::anyLoadedFile([&](const dl_phdr_info &file) {
    return !elf::baseName(file).starts_with(except) &&
           elf::anyImport(file, [&](const char *name, uintptr_t *) {
             return found = wanted(name) ? name : nullptr;
           });
  });
  return found;
}

bool isDefinedWithout(const char *symbol, std::initializer_list<const char *> others) {
  return elf::anyLoadedFile([&](const dl_phdr_info &file) {
    return elf::findExport(file, symbol) && std::ranges::none_of(others, [&](const char *other) {
             return elf::findExport(file, other);
           });
  });
}

bool isBoundTo(const char *symbol, std::string_view prefix) {
  return elf::anyLoadedFile([&](const dl_phdr_info &library) {
    const uintptr_t address =
        elf::baseName(library).starts_with(prefix) ? elf::findExport(library, symbol) : 0;
    return address && elf::anyLoadedFile([&](const dl_phdr_info &file) {
             return elf::anyImport(file, [&](std::string_view name, const uintptr_t *word) {
               return name == symbol && *word == address;
             });
           });
  });
}

void bindCallsToRuntime() {
  static constinit unsigned long long filesSeen = 0; // The loader's lock guards it.
  bool isFirst = true;
  elf::anyLoadedFile([&](const dl_phdr_info &file) {
    if (std::exchange(isFirst, false) && std::exchange(filesSeen, file.dlpi_adds) == file.dlpi_adds)
      return true;
    return elf::anyImport(
        file, DT_JMPREL, DT_PLTRELSZ, [&](std::string_view name, uintptr_t *word) {
          // An unbound word points back into its file, and is writable, for the loader to do just
          // this.
          if ((name.starts_with("pragmeter_") || name.starts_with("pw_")) && holds(file, *word))
            if (const uintptr_t address = findOurs(name))
              __atomic_store_n(word, address, __ATOMIC_RELAXED);
          return false;
        });
  });
}

void touchOwnCode() {
  const auto here = reinterpret_cast<uintptr_t>(&touchOwnCode);
  elf::anyLoadedFile([here](const dl_phdr_info &file) {
    for (const auto &segment : elf::segments(file)) {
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
