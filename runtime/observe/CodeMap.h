// Which file each address of a process's code came from, also after it has been unloaded.
#pragma once

#include "runtime/observe/Ring.h"

#include <array>
#include <list>
#include <map>

namespace pragmeter {

/// Tells the contents of files apart: device, inode, and the time of the last change.
using FileVersion = std::array<uint64_t, 4>;

struct Module {
  std::string name;
  std::string path;
  /// From its first sample on, as the file may be deleted or replaced. Negative if it is gone.
  Descriptor file;
  FileVersion version = {};
  uint64_t openedAt = 0;

  /// A file that is overwritten in place would give other code's names.
  bool isIntact() const;
};

struct CodeAddress {
  const Module *module = nullptr;
  uint64_t offset = 0; ///< In its file; 0 if unknown.

  auto operator<=>(const CodeAddress &) const = default;
};

/// Stands for time in which nobody sampled a thread.
const Module &unwatchedModule();

class CodeMap {
public:
  explicit CodeMap(pid_t process);

  /// Takes what was mapped since the last call, which find() then sorts out by time.
  void advance(std::vector<CodeMapping> mappings);
  CodeAddress find(uint64_t address, uint64_t time);

  const std::string &programName() const { return program; }

private:
  void readAll();
  void settle(CodeMapping mapping);
  const CodeMapping *mappingAt(uint64_t address, uint64_t time) const;
  const Module &moduleOf(const CodeMapping &mapping);

  const pid_t process;
  std::string program;
  std::map<uint64_t, CodeMapping> settled; ///< By their ends.
  std::vector<CodeMapping> recent;
  bool mayReadAgain = false;
  std::list<Module> modules;
  std::map<std::pair<std::string, uint64_t>, const Module *> latest; ///< By path and inode.
  const Module unknown{"[unknown]", {}, Descriptor()},
      generated{"[generated code]", {}, Descriptor()};
};

} // namespace pragmeter
