// Finds the program's MPI among the loaded files, without calling it.
#pragma once

#include "runtime/system/ElfTables.h"

#include <algorithm>
#include <optional>

namespace pragmeter::mpi {

enum class AbiFamily { Unknown, OpenMpi, Mpich, LinkedIn };

struct Library {
  dl_phdr_info file;
  AbiFamily family;

  bool isKnown() const { return family == AbiFamily::OpenMpi || family == AbiFamily::Mpich; }
  /// Whether its symbols lead out of it, to the layer.
  bool isRedirected() const {
    const uintptr_t offset = elf::findExport(file, "PMPI_Init") - file.dlpi_addr;
    return std::ranges::none_of(elf::segments(file), [&](const auto &segment) {
      return segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz;
    });
  }
};

/// A tool may define PMPI_Init too, so a library of a known ABI comes before any other.
inline std::optional<Library> findLibrary() {
  std::optional<Library> found;
  elf::anyLoadedFile([&](const dl_phdr_info &file) {
    if (!elf::findExport(file, "PMPI_Init"))
      return false;
    // Both projects also build a library for the standard ABI, under this name.
    const bool isNative = !elf::baseName(file).starts_with("libmpi_abi");
    const AbiFamily family =
        !*file.dlpi_name                                           ? AbiFamily::LinkedIn
        : isNative && elf::findExport(file, "ompi_mpi_comm_world") ? AbiFamily::OpenMpi
        : isNative && elf::findExport(file, "MPIR_Dup_fn")         ? AbiFamily::Mpich
                                                                   : AbiFamily::Unknown;
    found = {file, family};
    return found->isKnown();
  });
  return found;
}

} // namespace pragmeter::mpi
