#include "tools/symbols/Binary.h"

#include "support/Demangle.h"

#include <algorithm>
#include <cstring>
#include <dwarf.h>
#include <fcntl.h>
#include <sys/resource.h>

namespace pragmeter {
namespace {

const Dwfl_Callbacks callbacks = {dwfl_build_id_find_elf, dwfl_standard_find_debuginfo,
                                  dwfl_offline_section_address, nullptr};

std::string textOf(Dwarf_Die &entry, unsigned attribute) {
  Dwarf_Attribute found;
  const char *text = dwarf_formstring(dwarf_attr_integrate(&entry, attribute, &found));
  return text ? text : "";
}

/// Templates can make a name as long as a page.
std::string readable(const std::string &symbol) {
  constexpr size_t longest = 1000;
  return demangled(symbol.substr(0, symbol.find('@'))).substr(0, longest);
}

} // namespace

void limitDamage() {
  constexpr rlimit noCore{0, 0}, data{rlim_t{2} << 30, rlim_t{2} << 30};
  setrlimit(RLIMIT_CORE, &noCore);
  setrlimit(RLIMIT_DATA, &data);
}

Binary::Binary(const std::string &path, const std::string &name) : session(dwfl_begin(&callbacks)) {
  const int file = open(path.c_str(), O_RDONLY);
  if (!session || file < 0)
    return;
  module = dwfl_report_elf(session, name.c_str(), name.c_str(), file, 0, true);
  dwfl_report_end(session, nullptr, nullptr);
}

std::optional<Dwarf_Addr> Binary::addressOf(uint64_t offsetInFile) const {
  Dwarf_Addr bias = 0;
  Elf *elf = module ? dwfl_module_getelf(module, &bias) : nullptr;
  GElf_Phdr segment;
  for (int index = 0; elf && gelf_getphdr(elf, index, &segment); ++index)
    if (segment.p_type == PT_LOAD && offsetInFile - segment.p_offset < segment.p_filesz)
      return bias + segment.p_vaddr + offsetInFile - segment.p_offset;
  return std::nullopt;
}

void Binary::addRanges(Dwarf_Die &entry, std::vector<Range> &ranges) {
  Dwarf_Addr base = 0, start = 0, end = 0;
  for (ptrdiff_t at = 0; (at = dwarf_ranges(&entry, at, &base, &start, &end)) > 0;)
    if (start) // The linker moves code that it has dropped to 0.
      ranges.push_back({start, end, entry});
}

/// The outer ones first.
void Binary::addInlined(Dwarf_Die &parent, std::vector<Range> &ranges) {
  Dwarf_Die child;
  for (int status = dwarf_child(&parent, &child); status == 0;
       status = dwarf_siblingof(&child, &child)) {
    if (dwarf_tag(&child) == DW_TAG_inlined_subroutine)
      addRanges(child, ranges);
    addInlined(child, ranges);
  }
}

Dwarf_Die *Binary::innermostAt(std::vector<Range> &ranges, Dwarf_Addr address) {
  for (auto range = ranges.rbegin(); range != ranges.rend(); ++range)
    if (range->start <= address && address < range->end)
      return &range->entry;
  return nullptr;
}

SourcePlace Binary::sourceAt(uint64_t offsetInFile) {
  SourcePlace place;
  const std::optional<Dwarf_Addr> loaded = addressOf(offsetInFile);
  Dwarf_Addr bias = 0;
  if (!loaded || !dwfl_module_getdwarf(module, &bias))
    return place;
  if (!units) {
    units.emplace();
    for (Dwarf_Die *unit = nullptr; (unit = dwfl_module_nextcu(module, unit, &bias));)
      addRanges(*unit, *units);
  }
  const Dwarf_Addr address = *loaded - bias;
  Dwarf_Die *unit = innermostAt(*units, address);
  if (!unit)
    return place;
  Dwarf_Line *line = dwarf_getsrc_die(unit, address);
  if (const char *file = line ? dwarf_linesrc(line, nullptr, nullptr) : nullptr;
      file && dwarf_lineno(line, &place.line) == 0 && place.line) {
    // As the compiler was given it, which is how sites name it too.
    const std::string directory = textOf(*unit, DW_AT_comp_dir) + '/',
                      given = textOf(*unit, DW_AT_name);
    place.file = file;
    if (directory.size() > 1 && place.file.starts_with(directory) && !given.starts_with('/'))
      place.file.erase(0, directory.size());
  }
  const auto [inlined, isNew] = inlinedByUnit.try_emplace(dwarf_dieoffset(unit));
  if (isNew)
    addInlined(*unit, inlined->second);
  if (Dwarf_Die *entry = innermostAt(inlined->second, address))
    place.inlined = readable(textOf(*entry, DW_AT_name));
  return place;
}

void Binary::readFunctions() {
  std::vector<Function> &all = functions.emplace();
  for (int index = 1, count = dwfl_module_getsymtab(module); index < count; ++index) {
    GElf_Sym symbol;
    GElf_Addr start = 0;
    const char *name =
        dwfl_module_getsym_info(module, index, &symbol, &start, nullptr, nullptr, nullptr);
    if (name && symbol.st_size && symbol.st_shndx != SHN_UNDEF &&
        GELF_ST_TYPE(symbol.st_info) != STT_TLS)
      all.push_back(
          {start, start + symbol.st_size, name,
           (GELF_ST_BIND(symbol.st_info) == STB_LOCAL ? 0 : 100) - int(std::strspn(name, "_"))});
  }
  std::ranges::sort(all, {}, [](const Function &one) { return std::pair(one.start, one.rank); });
}

const Binary::Function *Binary::functionAround(uint64_t offsetInFile) {
  const std::optional<Dwarf_Addr> address = addressOf(offsetInFile);
  if (address && !functions)
    readFunctions();
  if (!address || !functions)
    return nullptr;
  const auto next = std::ranges::upper_bound(*functions, *address, {}, &Function::start);
  // In a stripped file, the nearest symbol before a local function is another function's.
  return next != functions->begin() && *address < next[-1].end ? &next[-1] : nullptr;
}

std::string Binary::functionAt(uint64_t offsetInFile) {
  const Function *function = functionAround(offsetInFile);
  return function ? readable(function->name) : "";
}

Binary::Code Binary::codeAround(uint64_t offsetInFile) {
  const Function *function = functionAround(offsetInFile);
  if (!function)
    return {};
  Dwarf_Addr bias = 0;
  size_t size = 0;
  const char *file = elf_rawfile(dwfl_module_getelf(module, &bias), &size);
  const uint64_t offset = offsetInFile - (addressOf(offsetInFile).value_or(0) - function->start);
  if (!file || offset > size || function->end - function->start > size - offset)
    return {};
  return {offset,
          {reinterpret_cast<const uint8_t *>(file) + offset, function->end - function->start}};
}

bool Binary::needs(std::string_view prefix) const {
  for (int index = 1, count = module ? dwfl_module_getsymtab(module) : 0; index < count; ++index) {
    GElf_Sym symbol;
    const char *name = dwfl_module_getsym(module, index, &symbol, nullptr);
    if (name && symbol.st_shndx == SHN_UNDEF && std::string_view(name).starts_with(prefix))
      return true;
  }
  return false;
}

} // namespace pragmeter
