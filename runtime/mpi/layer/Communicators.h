// What we know of the communicators in use, and of the partners in them. Hold the lock.
#pragma once

#include "runtime/mpi/layer/Call.h"
#include "runtime/mpi/layer/Table.h"

namespace pragmeter::mpi {

/// The ranks that a collective's buffer has a part for.
struct Members {
  int count = 0;
  uint64_t absent = 0; ///< A bit for each side of a grid on which there is no neighbour.

  bool has(int index) const { return index >= 64 || !(absent >> index & 1); }
  int present() const { return count - std::popcount(absent); }
};

class Communicator {
public:
  /// Null, with the call made blind, if MPI cannot be asked about it.
  static Communicator *of(Call &call, size_t place) {
    const Handle handle = call.handle(place);
    if (latest && latest->handle == handle && call.step == layer.step) [[likely]]
      return latest;
    return latest = find(call, handle);
  }
  /// Likewise, and ready for partner().
  static Communicator *withPartners(Call &call, size_t place) {
    Communicator *found = of(call, place);
    if (found && !found->knowsGroup) [[unlikely]]
      found->learnGroup(*call.figures);
    return found;
  }
  /// Before the program frees one.
  static void forget(Handle handle);
  /// Before MPI_Finalize, which may complain of groups that we still hold.
  static void forgetAll();

  /// A receive may outlive its communicator.
  void hold() { ++holders; }
  void release() {
    if (--holders == 0) [[unlikely]]
      destroy();
  }

  /// Null if that rank has none in MPI_COMM_WORLD.
  PartnerRecord *partner(int peer, Figures &figures) {
    const auto known = partners.locate(peer);
    return known ? (*known)->value : addPartner(peer, figures);
  }
  Members peers() const { return {peerCount}; }
  /// Only if it has a topology.
  void learnNeighbours();

  int rank = 0, size = 0;
  bool isInter = false;
  Members sources, destinations;
  uint32_t id = 0; ///< As TracedMessage has it.

private:
  static Communicator *find(Call &call, Handle handle);
  void learnGroup(const Figures &figures);
  PartnerRecord *addPartner(int peer, Figures &figures);
  void destroy();

  static Communicator *latest;

  Handle handle = 0;
  Handle group = 0; ///< Of the peers; 0 for MPI_COMM_WORLD, and where they cannot be placed.
  int peerCount = 0;
  uint64_t holders = 1;
  bool knowsGroup = false, knowsNeighbours = false;
  Table<PartnerRecord *> partners;
};

} // namespace pragmeter::mpi
