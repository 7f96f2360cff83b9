// The symbols and the debug information of one program or library.
#pragma once

#include <cstdint>
#include <elfutils/libdwfl.h>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pragmeter {

/// What is unknown is empty, or 0.
struct SourcePlace {
  std::string inlined, file;
  int line = 0;
};

/// Damaged debug information must neither leave a core file nor take the job's memory.
void limitDamage();

class Binary {
public:
  /// `name` is where the file was, and so where separate debug information may lie.
  Binary(const std::string &path, const std::string &name);
  ~Binary() { dwfl_end(session); }
  Binary(const Binary &) = delete;
  Binary &operator=(const Binary &) = delete;

  std::string functionAt(uint64_t offsetInFile);
  SourcePlace sourceAt(uint64_t offsetInFile);

  struct Code {
    uint64_t offset = 0; ///< In the file.
    std::span<const uint8_t> bytes;
  };
  /// Of the whole function; empty if no symbol covers the place.
  Code codeAround(uint64_t offsetInFile);
  /// Whether it takes a symbol that begins so from another file.
  bool needs(std::string_view prefix) const;

private:
  struct Range {
    Dwarf_Addr start, end;
    Dwarf_Die entry;
  };
  static void addRanges(Dwarf_Die &entry, std::vector<Range> &ranges);
  static void addInlined(Dwarf_Die &parent, std::vector<Range> &ranges);
  static Dwarf_Die *innermostAt(std::vector<Range> &ranges, Dwarf_Addr address);
  std::optional<Dwarf_Addr> addressOf(uint64_t offsetInFile) const;
  void readFunctions();

  Dwfl *session;
  Dwfl_Module *module = nullptr;
  struct Function {
    Dwarf_Addr start, end;
    const char *name;
    int rank; ///< Among those of one address, the highest has the name that users know.
  };
  const Function *functionAround(uint64_t offsetInFile);

  /// Sorted. libdw would search all symbols for each address.
  std::optional<std::vector<Function>> functions;
  /// Clang writes no index from addresses to compilation units.
  std::optional<std::vector<Range>> units;
  std::map<Dwarf_Off, std::vector<Range>> inlinedByUnit;
};

} // namespace pragmeter
