#include "tools/cc/ObjectFiles.h"

#include "support/commands/Strings.h"

#include <elf.h>
#include <fcntl.h>
#include <filesystem>
#include <set>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace pragmeter {
namespace {

using Visitor = std::function<void(const CompiledFunction &)>;

/// As much of that stretch as there is.
std::string_view part(std::string_view bytes, uint64_t offset, uint64_t size = UINT64_MAX) {
  return offset <= bytes.size() ? bytes.substr(offset, size) : std::string_view();
}

template <class T> std::vector<T> records(std::string_view bytes) {
  std::vector<T> all(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char *>(all.data()), all.size() * sizeof(T));
  return all;
}

class ElfFile {
public:
  explicit ElfFile(std::string_view bytes) : bytes(bytes) {
    const auto header = records<Elf64_Ehdr>(part(bytes, 0, sizeof(Elf64_Ehdr)));
    if (header.empty() || !bytes.starts_with(ELFMAG) || bytes[EI_CLASS] != ELFCLASS64 ||
        bytes[EI_DATA] != ELFDATA2LSB)
      return;
    isLinked = header[0].e_type != ET_REL;
    const std::string_view table = part(bytes, header[0].e_shoff);
    // A count too large for the header is in the first section's.
    sections = records<Elf64_Shdr>(part(table, 0, sizeof(Elf64_Shdr)));
    const uint64_t count =
        header[0].e_shnum || sections.empty() ? header[0].e_shnum : sections[0].sh_size;
    sections = records<Elf64_Shdr>(part(table, 0, count * sizeof(Elf64_Shdr)));
    for (const Elf64_Shdr &section : sections)
      if (section.sh_type == SHT_SYMTAB && section.sh_link < sections.size()) {
        symbols = records<Elf64_Sym>(contentsOf(section));
        names = contentsOf(sections[section.sh_link]);
      }
  }

  void visitFunctions(std::string_view member, const Visitor &visit) const {
    const std::set<uint32_t> starting = isLinked ? std::set<uint32_t>() : sectionsThatStart();
    for (const Elf64_Sym &symbol : symbols)
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF &&
          (isLinked || isShared(symbol)))
        visit({nameOf(symbol), symbol.st_size, member, isLinked, starting.contains(symbol.st_shndx),
               !starting.empty()});
  }

private:
  std::string_view contentsOf(const Elf64_Shdr &section) const {
    return part(bytes, section.sh_offset, section.sh_size);
  }

  std::string_view nameOf(const Elf64_Sym &symbol) const {
    const std::string_view rest = part(names, symbol.st_name);
    return rest.substr(0, rest.find('\0'));
  }

  bool isShared(const Elf64_Sym &symbol) const {
    return ELF64_ST_BIND(symbol.st_info) == STB_WEAK &&
           symbol.st_shndx < std::min<size_t>(sections.size(), SHN_LORESERVE) &&
           (sections[symbol.st_shndx].sh_flags & SHF_GROUP);
  }

  std::set<uint32_t> sectionsThatStart() const {
    std::set<uint64_t> starts;
    for (size_t index = 0; index < symbols.size(); ++index)
      if (symbols[index].st_shndx == SHN_UNDEF &&
          nameOf(symbols[index]).starts_with("pragmeter_start"))
        starts.insert(index);
    std::set<uint32_t> found;
    for (const Elf64_Shdr &section : sections)
      if (section.sh_type == SHT_RELA && !starts.empty())
        for (const Elf64_Rela &use : records<Elf64_Rela>(contentsOf(section)))
          if (starts.contains(ELF64_R_SYM(use.r_info)))
            found.insert(section.sh_info);
    return found;
  }

  std::string_view bytes, names;
  bool isLinked = false;
  std::vector<Elf64_Shdr> sections;
  std::vector<Elf64_Sym> symbols;
};

void visitMembers(std::string_view archive, const Visitor &visit) {
  constexpr size_t nameSize = 16, sizeAt = 48, headerSize = 60;
  std::string_view longNames;
  while (archive.size() >= headerSize) {
    std::string_view name = archive.substr(0, nameSize), digits = archive.substr(sizeAt, 10);
    const uint64_t size = support::consumeNumber(digits).value_or(archive.size());
    const std::string_view contents = part(archive, headerSize, size);
    if (name.starts_with("//"))
      longNames = contents;
    else if (support::consume(name, "/"))
      name = part(longNames, support::consumeNumber(name).value_or(0));
    ElfFile(contents).visitFunctions(name.substr(0, name.find('/')), visit);
    archive = part(archive, headerSize + size + size % 2);
  }
}

} // namespace

void forEachFunction(const std::string &path, const Visitor &visit) {
  std::error_code notRegular;
  const size_t size = std::filesystem::file_size(path, notRegular);
  const int descriptor = notRegular ? -1 : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return;
  void *const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (start == MAP_FAILED)
    return;
  if (std::string_view bytes(static_cast<char *>(start), size);
      support::consume(bytes, "!<arch>\n"))
    visitMembers(bytes, visit);
  else
    ElfFile(bytes).visitFunctions({}, visit);
  munmap(start, size);
}

} // namespace pragmeter
