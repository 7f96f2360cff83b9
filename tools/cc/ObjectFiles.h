// Reads the functions out of ELF files and archives. Any other file, such as one for link-time
// optimisation, has none.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace pragmeter {

struct CompiledFunction {
  std::string_view symbol;
  uint64_t size = 0;
  std::string_view member; ///< Of an archive.
  bool isInLinkedFile = false;
  bool startsRegion = false;
  bool fileStartsRegions = false;
};

/// Of object files, it visits those functions of which the linker keeps one copy. Of a linked file,
/// it visits all that its symbol table has.
void forEachFunction(const std::string &path,
                     const std::function<void(const CompiledFunction &)> &visit);

} // namespace pragmeter
