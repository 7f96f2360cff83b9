// The dynamic tables of the loaded files.
#pragma once

#include <cstdint>
#include <link.h>
#include <span>
#include <string_view>

namespace pragmeter::elf {

/// Stops once `visit` returns true, and says whether it did.
template <typename Visit> bool anyLoadedFile(Visit visit) {
  const auto call = [](dl_phdr_info *file, size_t, void *visitor) {
    return int((*static_cast<Visit *>(visitor))(*file));
  };
  return dl_iterate_phdr(call, &visit);
}

inline std::string_view baseName(const dl_phdr_info &file) {
  const std::string_view path = file.dlpi_name;
  return path.substr(path.rfind('/') + 1);
}

inline std::span<const ElfW(Phdr)> segments(const dl_phdr_info &file) {
  return {file.dlpi_phdr, file.dlpi_phnum};
}

inline uintptr_t dynamicEntry(const dl_phdr_info &file, ElfW(Sxword) tag) {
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

/// What the file itself defines under that name, or null.
inline const ElfW(Sym) * findDefinition(const dl_phdr_info &file, std::string_view name) {
  const auto *symbols = dynamicTable<ElfW(Sym)>(file, DT_SYMTAB);
  const auto *names = dynamicTable<char>(file, DT_STRTAB);
  const auto matchAt = [&](uint32_t index) {
    const auto &symbol = symbols[index];
    const bool matches = symbol.st_shndx != SHN_UNDEF && name == names + symbol.st_name;
    return matches ? &symbol : nullptr;
  };
  if (const auto *table = dynamicTable<uint32_t>(file, DT_GNU_HASH)) {
    uint32_t hash = 5381;
    for (const unsigned char c : name)
      hash = hash * 33 + c;
    const uint32_t bucketCount = table[0], firstHashed = table[1], filterWords = table[2];
    const uint32_t *buckets = table + 4 + size_t{2} * filterWords, *chains = buckets + bucketCount;
    for (uint32_t index = buckets[hash % bucketCount]; index; ++index)
      if (const auto *symbol = matchAt(index); symbol || (chains[index - firstHashed] & 1))
        return symbol;
  } else if (const auto *oldTable = dynamicTable<uint32_t>(file, DT_HASH)) {
    for (uint32_t index = 0; index < oldTable[1]; ++index)
      if (const auto *symbol = matchAt(index))
        return symbol;
  }
  return nullptr;
}

/// Its address, or 0.
inline uintptr_t findExport(const dl_phdr_info &file, std::string_view name) {
  const auto *symbol = findDefinition(file, name);
  return symbol ? file.dlpi_addr + symbol->st_value : 0;
}

} // namespace pragmeter::elf
