// Puts the wrappers beneath PMPI. We export no name of MPI's; instead the library's own symbols are
// made to lead to us. So the order of linking does not matter, a program's or a tool's definition
// of MPI_Send still comes first, and the Fortran bindings, which call PMPI_Send, need no wrappers.
#include "runtime/mpi/layer/Wrappers.h"

#include <algorithm>
#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>

namespace pragmeter::mpi {
namespace {

/// What the loader has left on the page of that address. Empty if it is not the file's.
std::optional<int> protectionAt(const dl_phdr_info &file, uintptr_t address) {
  const uintptr_t pageMask = -uintptr_t(getpagesize());
  std::optional<int> protection;
  for (const auto &segment : elf::segments(file)) {
    const uintptr_t start = file.dlpi_addr + segment.p_vaddr, end = start + segment.p_memsz;
    if (segment.p_type == PT_GNU_RELRO && address >= (start & pageMask) &&
        address < (end & pageMask))
      return PROT_READ;
    if (segment.p_type == PT_LOAD && address >= start && address < end)
      protection = PROT_READ | (segment.p_flags & PF_W ? PROT_WRITE : 0) |
                   (segment.p_flags & PF_X ? PROT_EXEC : 0);
  }
  return protection;
}

/// Runs `write` while that range, which has one protection, is writable. False if it cannot be.
template <typename Write>
bool whileWritable(const dl_phdr_info &file, const void *first, const void *end, Write write) {
  const std::optional<int> protection = protectionAt(file, uintptr_t(first));
  auto *page = reinterpret_cast<char *>(uintptr_t(first) & -uintptr_t(getpagesize()));
  const size_t bytes = static_cast<const char *>(end) - page;
  if (!protection)
    return false;
  const bool isProtected = !(*protection & PROT_WRITE);
  if (isProtected && mprotect(page, bytes, *protection | PROT_WRITE) != 0)
    return false;
  write();
  if (isProtected)
    mprotect(page, bytes, *protection);
  return true;
}

struct Redirection {
  ElfW(Sym) * symbol;
  uintptr_t from, to;
};

/// Fills in each function's targets. `found` has room for four for each.
size_t findSymbols(const dl_phdr_info &library, Redirection *found) {
  size_t count = 0;
  for (size_t index = 0; index < wrapperCount(); ++index)
    for (const bool isLarge : {false, true}) {
      const Wrapper wrapper = wrapperAt(index);
      char name[64];
      snprintf(name, sizeof name, "P%s%s", wrapper.function.site.name, isLarge ? "_c" : "");
      for (const char *spelling : {name, name + 1}) {
        auto *symbol = const_cast<ElfW(Sym) *>(elf::findDefinition(library, spelling));
        if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC)
          break;
        const uintptr_t address = library.dlpi_addr + symbol->st_value;
        if (spelling == name)
          wrapper.function.targets[isLarge] = address;
        found[count++] = {symbol, address, wrapper.addresses[isLarge]};
      }
    }
  return count;
}

/// For all that the loader binds from now on: lazy calls, later libraries and dlsym().
bool redirectSymbols(const dl_phdr_info &library, std::span<const Redirection> all) {
  const auto [first, last] = std::ranges::minmax(all, {}, &Redirection::symbol);
  return whileWritable(library, first.symbol, last.symbol + 1, [&] {
    for (const auto [symbol, from, to] : all)
      __atomic_store_n(&symbol->st_value, to - library.dlpi_addr, __ATOMIC_RELEASE);
  });
}

/// For what it has bound already.
void redirectImports(std::span<const Redirection> all) {
  elf::anyLoadedFile([&](const dl_phdr_info &file) {
    return elf::anyImport(file, [&](const char *name, uintptr_t *word) {
      if (strncmp(name + (*name == 'P'), "MPI_", 4) != 0 || uintptr_t(word) % sizeof *word != 0)
        return false;
      const auto known = std::ranges::find(all, *word, &Redirection::from);
      if (known != all.end() && !whileWritable(file, word, word + 1, [&] {
            __atomic_store_n(word, known->to, __ATOMIC_RELEASE);
          }))
        layer.host.report(Obstacle::Protected);
      return false;
    });
  });
}

// As a constructor it holds the loader's lock, so no other thread is relocating a file.
[[gnu::constructor]] void attach() {
  pragmeter_mpi_host(&layer.host);
  const std::optional<Library> library = findLibrary();
  if (!library || !library->isKnown() || !learnAbi(*library))
    return layer.host.report(Obstacle::UnknownAbi);
  auto *found = static_cast<Redirection *>(calloc(4 * wrapperCount(), sizeof(Redirection)));
  if (!found)
    return giveUp();
  const std::span all(found, findSymbols(library->file, found));
  if (!all.empty() && redirectSymbols(library->file, all))
    redirectImports(all);
  else
    layer.host.report(Obstacle::Protected);
  free(found);
}

} // namespace
} // namespace pragmeter::mpi
