#include "tools/peaks/Topology.h"

#include "support/InputError.h"

#include <hwloc.h>
#include <memory>

namespace pragmeter::peaks {

Topology findTopology() {
  // Its plugins look for GPUs and displays, which are slow to find and of no use here.
  setenv("HWLOC_PLUGINS_PATH", "", 0);
  hwloc_topology_t handle = nullptr;
  if (hwloc_topology_init(&handle) != 0 || hwloc_topology_load(handle) != 0)
    throw InputError("cannot find this machine's cores and caches");
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(handle,
                                                                          hwloc_topology_destroy);
  const int depth = hwloc_get_type_or_below_depth(handle, HWLOC_OBJ_CORE);
  Topology topology;
  topology.coresInMachine = hwloc_get_nbobjs_by_depth(handle, depth);
  topology.l3sInMachine = std::max(hwloc_get_nbobjs_by_type(handle, HWLOC_OBJ_L3CACHE), 0);
  const std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)> allowed(hwloc_bitmap_alloc(),
                                                                          hwloc_bitmap_free);
  if (hwloc_get_cpubind(handle, allowed.get(), HWLOC_CPUBIND_PROCESS) == 0)
    hwloc_topology_restrict(handle, allowed.get(), 0);

  for (hwloc_obj_t core = nullptr;
       (core = hwloc_get_next_obj_by_depth(
            handle, hwloc_get_type_or_below_depth(handle, HWLOC_OBJ_CORE), core));)
    topology.cpus.push_back(hwloc_bitmap_first(core->cpuset));
  for (const auto &[level, type] : {std::pair{Level::L1, HWLOC_OBJ_L1CACHE},
                                    {Level::L2, HWLOC_OBJ_L2CACHE},
                                    {Level::L3, HWLOC_OBJ_L3CACHE}})
    for (hwloc_obj_t cache = nullptr; (cache = hwloc_get_next_obj_by_type(handle, type, cache));) {
      topology.bytesOfAll[level] += cache->attr->cache.size;
      if (cache->logical_index == 0)
        topology.bytesOfOne[level] = cache->attr->cache.size;
    }
  return topology;
}

} // namespace pragmeter::peaks
