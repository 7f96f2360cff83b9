#include "runtime/mpi/layer/Abi.h"

namespace pragmeter::mpi {
namespace {

/// The first definition: the program may hold a copy of the library's object.
Handle objectNamed(const char *name) {
  Handle address = 0;
  elf::anyLoadedFile(
      [&](const dl_phdr_info &file) { return (address = elf::findExport(file, name)) != 0; });
  return address;
}

} // namespace

constinit Abi abi{};

bool learnAbi(const Library &library) {
  if (library.family == AbiFamily::Mpich)
    abi = {.isMpich = true,
           .procNull = -1,
           .root = -3,
           .cartesian = 2,
           .truncationError = 14,
           .errorInStatus = 17,
           .inPlace = Word(-1),
           .statusIgnore = 1,
           .world = 0x44000000,
           .noOperation = 0x5800000e};
  else
    abi = {.isMpich = false,
           .procNull = -2,
           .root = -4,
           .cartesian = 1,
           .truncationError = 15,
           .errorInStatus = 18,
           .inPlace = 1,
           .statusIgnore = 0,
           .world = objectNamed("ompi_mpi_comm_world"),
           .noOperation = objectNamed("ompi_mpi_op_no_op")};
  bool hasAll = true;
#define PRAGMETER_MPI_QUERY(member, name, ...)                                                     \
  abi.member =                                                                                     \
      reinterpret_cast<decltype(abi.member)>(elf::findExport(library.file, "PMPI_" #name));        \
  hasAll &= abi.member != nullptr;
#include "runtime/mpi/layer/Queries.inc"
  return hasAll;
}

} // namespace pragmeter::mpi
