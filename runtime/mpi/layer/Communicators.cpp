#include "runtime/mpi/layer/Communicators.h"

namespace pragmeter::mpi {
namespace {

constinit Table<Communicator *> communicators;
constinit Table<PartnerRecord *> byWorldRank;
constinit Handle worldGroup = 0;

int worldRankOf(Handle group, int rank) {
  int translated = undefined;
  return abi.translateRanks(group, 1, &rank, worldGroup, &translated) == 0 ? translated : undefined;
}

/// Of a few members only, since each translation may search the whole world.
uint32_t hashMembers(Handle group, int size) {
  uint32_t hash = size;
  for (const int rank : {0, size / 2, size - 1})
    hash = (hash ^ worldRankOf(group, rank)) * 0x9e3779b1 + 1;
  return hash;
}

} // namespace

constinit Communicator *Communicator::latest = nullptr;

[[gnu::noinline]] Communicator *Communicator::find(Call &call, Handle handle) {
  if (handle != abi.world && freedCommunicators.mayHold(handle, call.step)) {
    call.isBlind = true;
    return nullptr;
  }
  if (const auto known = communicators.locate(handle))
    return (*known)->value;
  void *memory = malloc(sizeof(Communicator));
  auto *added = memory ? new (memory) Communicator : nullptr;
  if (!added || !communicators.add(handle, added)) {
    free(memory);
    giveUp();
    return nullptr;
  }
  int isInter = 0;
  added->handle = handle;
  abi.commRank(handle, &added->rank);
  abi.commSize(handle, &added->size);
  abi.commTestInter(handle, &isInter);
  added->isInter = isInter;
  added->peerCount = added->size;
  if (isInter)
    abi.commRemoteSize(handle, &added->peerCount);
  return added;
}

[[gnu::noinline]] void Communicator::learnGroup(const Figures &figures) {
  knowsGroup = true;
  // It is an error to compare a session's groups with the world's.
  if (handle == abi.world || !figures.size || layer.hasSessions)
    return;
  if (!worldGroup)
    abi.commGroup(abi.world, &worldGroup);
  (isInter ? abi.commRemoteGroup : abi.commGroup)(handle, &group);
  if (!layer.host.mostTraced || !group)
    return;
  id = hashMembers(group, peerCount);
  if (Handle own = 0; isInter && abi.commGroup(handle, &own) == 0) {
    id += hashMembers(own, size);
    abi.groupFree(&own);
  }
}

[[gnu::noinline]] PartnerRecord *Communicator::addPartner(int peer, Figures &figures) {
  if (peer < 0 || peer >= peerCount)
    return nullptr;
  const int worldRank = handle == abi.world ? peer : group ? worldRankOf(group, peer) : undefined;
  PartnerRecord *record = nullptr;
  if (const auto known = byWorldRank.locate(worldRank)) {
    record = (*known)->value;
  } else if (worldRank >= 0 && (record = createRecord<PartnerRecord>())) {
    record->rank = worldRank;
    record->previous = figures.latestPartner;
    figures.latestPartner = record;
    if (!byWorldRank.add(worldRank, record))
      giveUp();
  }
  partners.add(peer, record);
  return record;
}

void Communicator::learnNeighbours() {
  if (knowsNeighbours)
    return;
  knowsNeighbours = true;
  int topology = undefined;
  abi.topoTest(handle, &topology);
  if (topology == distributedGraph) {
    int isWeighted = 0;
    abi.distGraphDegrees(handle, &sources.count, &destinations.count, &isWeighted);
    return;
  }
  if (topology == abi.cartesian) {
    int dimensions = 0;
    abi.cartDimensions(handle, &dimensions);
    sources.count = 2 * dimensions;
    for (int dimension = 0; dimension < std::min(dimensions, 32); ++dimension) {
      int below = 0, above = 0;
      abi.cartShift(handle, dimension, 1, &below, &above);
      sources.absent |= uint64_t((below == abi.procNull) + 2 * (above == abi.procNull))
                        << 2 * dimension;
    }
  } else if (topology != undefined) {
    abi.graphDegree(handle, rank, &sources.count);
  }
  destinations = sources;
}

[[gnu::noinline]] void Communicator::destroy() {
  if (group)
    abi.groupFree(&group);
  partners.clear([](PartnerRecord *) {});
  free(this);
}

void Communicator::forget(Handle handle) {
  if (handle == abi.world) // The call will fail.
    return;
  latest = nullptr;
  freedCommunicators.add(handle);
  if (const auto known = communicators.locate(handle)) {
    (*known)->value->release();
    communicators.remove(known);
  }
}

void Communicator::forgetAll() {
  latest = nullptr;
  communicators.clear([](Communicator *known) { known->release(); });
  if (worldGroup)
    abi.groupFree(&worldGroup);
  worldGroup = 0;
}

} // namespace pragmeter::mpi
