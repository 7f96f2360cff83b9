#include "runtime/system/LoadedFiles.h"

#include <algorithm>
#include <link.h>
#include <span>
#include <utility>

namespace pragmeter {
namespace {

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

/// Relocations name every import, and unlike the symbol table they come with a length. Stops once
/// `visit`, which is given the name and the relocated word, returns true.
template <typename Visit>
bool anyImport(const dl_phdr_info &file, ElfW(Sxword) table, ElfW(Sxword) size, Visit visit) {
  const auto *symbols = dynamicTable<ElfW(Sym)>(file, DT_SYMTAB);
  const auto *names = dynamicTable<char>(file, DT_STRTAB);
  const auto *first = dynamicTable<ElfW(Rela)>(file, table);
  if (!first || !symbols || !names)
    return false;
  for (const auto &relocation : std::span(first, dynamicEntry(file, size) / sizeof *first)) {
    const auto &symbol = symbols[ELF64_R_SYM(relocation.r_info)];
    if (symbol.st_name && symbol.st_shndx == SHN_UNDEF &&
        visit(names + symbol.st_name,
              reinterpret_cast<uintptr_t *>(file.dlpi_addr + relocation.r_offset)))
      return true;
  }
  return false;
}

template <typename Visit> bool anyImport(const dl_phdr_info &file, Visit visit) {
  return anyImport(file, DT_JMPREL, DT_PLTRELSZ, visit) ||
         anyImport(file, DT_RELA, DT_RELASZ, visit);
}

/// The address of what the file itself defines, or 0.
uintptr_t findExport(const dl_phdr_info &file, std::string_view name) {
  const auto *symbols = dynamicTable<ElfW(Sym)>(file, DT_SYMTAB);
  const auto *names = dynamicTable<char>(file, DT_STRTAB);
  const auto addressOf = [&](uint32_t index) -> uintptr_t {
    const auto &symbol = symbols[index];
    const bool matches = symbol.st_shndx != SHN_UNDEF && name == names + symbol.st_name;
    return matches ? file.dlpi_addr + symbol.st_value : 0;
  };
  if (const auto *table = dynamicTable<uint32_t>(file, DT_GNU_HASH)) {
    uint32_t hash = 5381;
    for (const unsigned char c : name)
      hash = hash * 33 + c;
    const uint32_t bucketCount = table[0], firstHashed = table[1], filterWords = table[2];
    const uint32_t *buckets = table + 4 + size_t{2} * filterWords, *chains = buckets + bucketCount;
    for (uint32_t index = buckets[hash % bucketCount]; index; ++index)
      if (const uintptr_t address = addressOf(index); address || (chains[index - firstHashed] & 1))
        return address;
  } else if (const auto *oldTable = dynamicTable<uint32_t>(file, DT_HASH)) {
    for (uint32_t index = 0; index < oldTable[1]; ++index)
      if (const uintptr_t address = addressOf(index))
        return address;
  }
  return 0;
}

bool holds(const dl_phdr_info &file, uintptr_t address) {
  return std::ranges::any_of(segments(file), [&](const auto &segment) {
    return segment.p_type == PT_LOAD &&
           address - file.dlpi_addr - segment.p_vaddr < segment.p_memsz;
  });
}

/// The first definition of `name`, if that is in one of Pragmeter's libraries; else 0.
uintptr_t findOurs(std::string_view name) {
  uintptr_t ours = 0;
  anyLoadedFile([&](const dl_phdr_info &file) {
    const uintptr_t address = findExport(file, name);
    if (baseName(file) == "libpragmeter.so.1" || baseName(file) == "libpapi_wrap.so.1")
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
  return anyLoadedFile(
      [&](const dl_phdr_info &file) { return baseName(file).starts_with(prefix); });
}

const char *findImport(bool (*wanted)(std::string_view), std::string_view except) {
  const char *found = nullptr;
  anyLoadedFile([&](const dl_phdr_info &file) {
    return !baseName(file).starts_with(except) &&
           anyImport(file, [&](const char *name, uintptr_t *) {
             return found = wanted(name) ? name : nullptr;
           });
  });
  return found;
}

bool isDefinedWithout(const char *symbol, std::initializer_list<const char *> others) {
  return anyLoadedFile([&](const dl_phdr_info &file) {
    return findExport(file, symbol) &&
           std::ranges::none_of(others, [&](const char *other) { return findExport(file, other); });
  });
}

bool isBoundTo(const char *symbol, std::string_view prefix) {
  return anyLoadedFile([&](const dl_phdr_info &library) {
    const uintptr_t address =
        baseName(library).starts_with(prefix) ? findExport(library, symbol) : 0;
    return address && anyLoadedFile([&](const dl_phdr_info &file) {
             return anyImport(file, [&](std::string_view name, const uintptr_t *word) {
               return name == symbol && *word == address;
             });
           });
  });
}

void bindCallsToRuntime() {
  static constinit unsigned long long filesSeen = 0; // The loader's lock guards it.
  bool isFirst = true;
  anyLoadedFile([&](const dl_phdr_info &file) {
    if (std::exchange(isFirst, false) && std::exchange(filesSeen, file.dlpi_adds) == file.dlpi_adds)
      return true;
    return anyImport(file, DT_JMPREL, DT_PLTRELSZ, [&](std::string_view name, uintptr_t *word) {
      // An unbound word points back into its file, and is writable, for the loader to do just this.
      if ((name.starts_with("pragmeter_") || name.starts_with("pw_")) && holds(file, *word))
        if (const uintptr_t address = findOurs(name))
          __atomic_store_n(word, address, __ATOMIC_RELAXED);
      return false;
    });
  });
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
