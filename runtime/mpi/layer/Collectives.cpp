// A collective sends what its send buffer holds, and receives what its receive buffer does.
// MPI_IN_PLACE counts as the buffer that it stands for. Arguments that MPI ignores on this rank may
// be invalid, and are never read.
#include "runtime/mpi/layer/Handlers.h"
#include "runtime/mpi/layer/Operation.h"

namespace pragmeter::mpi {
namespace {

/// The arguments that describe a buffer with a part for each rank.
struct Parts {
  Call &call;
  size_t bufferAt;
  Counts counts;

  size_t typeAt() const { return bufferAt + (counts == Counts::One ? 2 : 3); }
  size_t after() const { return typeAt() + 1; }

  uint64_t bytesFor(int member) const {
    return call.bytesOf(
        counts == Counts::One ? call.count(bufferAt + 1) : call.countIn(bufferAt + 1, member),
        counts == Counts::EachWithType ? abi.handleAt(call.pointer(typeAt()), member)
                                       : call.handle(typeAt()));
  }
  uint64_t bytesFor(Members members) const {
    if (counts == Counts::One)
      return members.present() ? members.present() * bytesFor(0) : 0;
    uint64_t sum = 0;
    for (int member = 0; member < members.count; ++member)
      if (members.has(member))
        sum += counts == Counts::Each ? call.countIn(bufferAt + 1, member) : bytesFor(member);
    return counts == Counts::Each ? call.bytesOf(int64_t(sum), call.handle(typeAt())) : sum;
  }
};

struct Role {
  bool isRoot;
  bool isMember; ///< It has a part of its own, which the root of an intercommunicator has not.
};

Role roleIn(const Communicator &communicator, int root) {
  if (communicator.isInter)
    return {root == abi.root, root != abi.root && root != abi.procNull};
  return {root == communicator.rank, true};
}

bool isInPlace(const Call &call, size_t place) { return call.arguments[place] == abi.inPlace; }

struct Bytes {
  uint64_t sent = 0, received = 0;
};

template <typename Measure> void collective(Call &call, size_t communicatorAt, Measure measure) {
  if (!call.run())
    return;
  Communicator *communicator = Communicator::of(call, communicatorAt);
  const auto [sent, received] = communicator ? measure(*communicator) : Bytes();
  Operation operation{.size = std::max(sent, received), .sent = sent, .received = received};
  perform(call, operation);
}

/// From each member's buffer at `ownAt` to the root's `parts`.
Bytes gathered(const Parts &parts, size_t ownAt, const Communicator &communicator, int root) {
  const auto [isRoot, isMember] = roleIn(communicator, root);
  return {!isMember                                ? 0
          : isRoot && isInPlace(parts.call, ownAt) ? parts.bytesFor(communicator.rank)
                                                   : parts.call.bytesAt(ownAt + 1),
          isRoot ? parts.bytesFor(communicator.peers()) : 0};
}

} // namespace

void barrier(Call &call) {
  if (Operation nothing; call.run())
    perform(call, nothing);
}

void broadcast(Call &call) {
  collective(call, 4, [&](const Communicator &communicator) {
    const auto [isRoot, isMember] = roleIn(communicator, call.integer(3));
    return isRoot ? Bytes{call.bytesAt(1), 0} : Bytes{0, isMember ? call.bytesAt(1) : 0};
  });
}

void reduce(Call &call) {
  collective(call, 6, [&](const Communicator &communicator) {
    const auto [isRoot, isMember] = roleIn(communicator, call.integer(5));
    const uint64_t bytes = isRoot || isMember ? call.bytesAt(2) : 0;
    return Bytes{isMember ? bytes : 0, isRoot ? bytes : 0};
  });
}

void reduceToAll(Call &call) {
  collective(call, 5, [&](const Communicator &) {
    const uint64_t bytes = call.bytesAt(2);
    return Bytes{bytes, bytes};
  });
}

void scanExclusively(Call &call) {
  collective(call, 5, [&](const Communicator &communicator) {
    const uint64_t bytes = call.bytesAt(2);
    return Bytes{bytes, communicator.rank ? bytes : 0};
  });
}

void reduceAndScatter(Call &call, Counts counts) {
  collective(call, 5, [&](const Communicator &communicator) {
    const auto countOf = [&](int member) {
      return counts == Counts::One ? call.count(2) : call.countIn(2, member);
    };
    int64_t all = 0;
    for (int member = 0; member < communicator.size; ++member)
      all += countOf(member);
    return Bytes{call.bytesOf(all, call.handle(3)),
                 call.bytesOf(countOf(communicator.rank), call.handle(3))};
  });
}

void gather(Call &call, Counts counts) {
  const Parts parts{call, 3, counts};
  collective(call, parts.after() + 1, [&](const Communicator &communicator) {
    return gathered(parts, 0, communicator, call.integer(parts.after()));
  });
}

void scatter(Call &call, Counts counts) {
  const Parts parts{call, 0, counts};
  const size_t rootAt = parts.after() + 3;
  collective(call, rootAt + 1, [&](const Communicator &communicator) {
    const auto [own, all] = gathered(parts, parts.after(), communicator, call.integer(rootAt));
    return Bytes{all, own};
  });
}

void gatherToAll(Call &call, Counts counts) {
  const Parts parts{call, 3, counts};
  collective(call, parts.after(), [&](const Communicator &communicator) {
    return Bytes{isInPlace(call, 0) ? parts.bytesFor(communicator.rank) : call.bytesAt(1),
                 parts.bytesFor(communicator.peers())};
  });
}

void allToAll(Call &call, Counts counts) {
  const Parts from{call, 0, counts}, to{call, from.after(), counts};
  collective(call, to.after(), [&](const Communicator &communicator) {
    const uint64_t received = to.bytesFor(communicator.peers());
    return Bytes{isInPlace(call, 0) ? received : from.bytesFor(communicator.peers()), received};
  });
}

void gatherNearby(Call &call, Counts counts) {
  const Parts parts{call, 3, counts};
  collective(call, parts.after(), [&](Communicator &communicator) {
    communicator.learnNeighbours();
    return Bytes{communicator.destinations.present() ? call.bytesAt(1) : 0,
                 parts.bytesFor(communicator.sources)};
  });
}

void swapNearby(Call &call, Counts counts) {
  const Parts from{call, 0, counts}, to{call, from.after(), counts};
  collective(call, to.after(), [&](Communicator &communicator) {
    communicator.learnNeighbours();
    return Bytes{from.bytesFor(communicator.destinations), to.bytesFor(communicator.sources)};
  });
}

} // namespace pragmeter::mpi
