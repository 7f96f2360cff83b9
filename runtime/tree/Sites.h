// Our own copy of each site, which outlives a library that is unloaded.
#pragma once

#include "runtime/system/Mutex.h"

#include <atomic>
#include <pragmeter/abi.h>

namespace pragmeter {

/// Why some figure of a site's calls is not known.
enum SiteDoubt : uint8_t {
  LeftOnOtherStack = 1, ///< Its time: a fiber went away in it by means that we do not see.
  OutlivedByTasks = 2   ///< The length of one call: tasks that it created ran after its end.
};

/// What a profile needs of a site that this process has reached.
struct SharedSite {
  pragmeter_site descriptor{}; ///< Its `build` is null if unknown, and equal texts are one copy.
  std::atomic<SharedSite *> next = nullptr;
  /// Iterations from threads on which the site's region was not open.
  std::atomic<uint64_t> strayIterations = 0;
  std::atomic<uint8_t> doubts = 0;
};

struct BuildText;

/// A forked child keeps these, because the program's descriptors refer to them.
struct SiteRecord {
  pragmeter_site descriptor{}; ///< Its `index` counts from 1, in the order of registration.
  SiteRecord *nextInBucket = nullptr;
  BuildText *build = nullptr; ///< Of the copy that was reached first.
  SharedSite *shared = nullptr;
  uint32_t generation = 0;          ///< Of the process that `shared` belongs to.
  std::atomic<uint64_t> opener = 0; ///< Not 0 if a call opens it by name; see BeginEnd.h.

  void doubt(SiteDoubt why) const {
    if (shared && !(shared->doubts & why))
      shared->doubts |= why;
  }
};

/// For a region that no compiler has described.
constexpr pragmeter_site makeSite(uint32_t kind, uint64_t id = 0, const char *name = "") {
  pragmeter_site site{};
  site.size = sizeof site;
  site.version = PRAGMETER_ABI_VERSION;
  site.kind = kind;
  site.id = id;
  site.name = name;
  site.file = site.function = "";
  return site;
}

/// False, with a note, for a site built for another version of the ABI; it is switched off.
bool acceptSite(pragmeter_site &site);
/// Sets the site's `index`. Null when memory has run out.
SiteRecord *registerSite(pragmeter_site &site);
/// Does nothing if no site has that index.
void doubtSite(uint32_t index, SiteDoubt why);
/// In a forked child.
void forgetSharedSites();

inline uint32_t indexOf(const pragmeter_site &site) {
  return __atomic_load_n(&site.index, __ATOMIC_RELAXED);
}
/// A library may be replaced by a build in which a site measures something else.
inline uint64_t formOf(const pragmeter_site &site) {
  return site.kind << 2 | (site.flags & (PRAGMETER_SITE_HAS_FLOPS | PRAGMETER_SITE_HAS_BYTES));
}
inline void switchOff(pragmeter_site &site) { __atomic_store_n(&site.off, 1, __ATOMIC_RELAXED); }

extern Mutex sitesMutex;

} // namespace pragmeter
