#include "runtime/tree/Sites.h"

#include "runtime/memory/Arena.h"
#include "runtime/process/Board.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace pragmeter {

/// Few differ in a program, however many sites it has.
struct BuildText {
  BuildText *next = nullptr;
  const char *text = nullptr;
  const char *shared = nullptr; ///< Null until a site of this process has needed it.
};

namespace {

/// Only the fields within this may be read from a program's own descriptor; the record has the
/// rest.
constexpr size_t firstReleasedSize = offsetof(pragmeter_site, function) + sizeof(const char *);
constexpr size_t bucketCount = 1024;
constinit SiteRecord *buckets[bucketCount] = {};
constinit uint32_t recordCount = 0, generation = 1;
constinit SharedSite *lastShared = nullptr;
constinit BuildText *builds = nullptr;
constinit Arena arena(Arena::Kind::Private);

uint64_t digestOf(const pragmeter_site &site) {
  return site.size >= offsetof(pragmeter_site, digest) + sizeof site.digest ? site.digest : 0;
}

bool isCopy(const pragmeter_site &site, const pragmeter_site &known) {
  const auto agree = [&](uint32_t flag, const char *text, const char *knownText) {
    return !(site.flags & known.flags & flag) || !text || strcmp(text, knownText) == 0;
  };
  // Files of one name in different directories may each have a function of one name.
  const uint64_t digest = digestOf(site);
  return site.id == known.id && site.skip == known.skip && formOf(site) == formOf(known) &&
         (!digest || !known.digest || digest == known.digest) &&
         agree(PRAGMETER_SITE_FILE_LOCAL, site.file, known.file) &&
         agree(PRAGMETER_SITE_INSTANCE, site.function, known.function);
}

/// Null when memory has run out.
BuildText *findOrAddBuild(const char *text) {
  for (BuildText *known = builds; known; known = known->next)
    if (strcmp(known->text, text) == 0)
      return known;
  auto *added = arena.create<BuildText>();
  const char *copy = arena.copy(text);
  if (!added || !copy)
    return nullptr;
  *added = {.next = builds, .text = copy};
  return builds = added;
}

SiteRecord *createRecord(const pragmeter_site &site) {
  auto *record = arena.create<SiteRecord>();
  if (!record)
    return nullptr;
  pragmeter_site &own = record->descriptor;
  // Fields that came after the program was built stay 0.
  memcpy(&own, &site, std::min<size_t>(site.size, sizeof own));
  own.size = sizeof own;
  own.off = 0;
  own.index = recordCount + 1;
  own.name = arena.copy(site.name);
  own.file = arena.copy(site.file);
  own.function = arena.copy(site.function);
  record->build = own.build && *own.build ? findOrAddBuild(own.build) : nullptr;
  own.build = record->build ? record->build->text : nullptr;
  if (!own.name || !own.file || !own.function)
    return nullptr;
  ++recordCount;
  return record;
}

bool share(SiteRecord &record) {
  auto *shared = createShared<SharedSite>();
  if (!shared)
    return false;
  pragmeter_site &copy = shared->descriptor = record.descriptor;
  for (const char **text : {&copy.name, &copy.file, &copy.function})
    if (!(*text = copyToShared(*text)))
      return false;
  if (BuildText *build = record.build) {
    if (!build->shared)
      build->shared = copyToShared(build->text);
    copy.build = build->shared;
  }
  (lastShared ? lastShared->next : board().firstSite) = shared;
  record.shared = lastShared = shared;
  record.generation = generation;
  return true;
}

} // namespace

constinit Mutex sitesMutex;

bool acceptSite(pragmeter_site &site) {
  if (site.version == PRAGMETER_ABI_VERSION && site.size >= firstReleasedSize)
    return true;
  record(Incident::UnknownAbi);
  switchOff(site);
  return false;
}

SiteRecord *registerSite(pragmeter_site &site) {
  const std::scoped_lock lock(sitesMutex);
  SiteRecord *&bucket = buckets[site.id % bucketCount];
  SiteRecord *record = bucket;
  while (record && !isCopy(site, record->descriptor))
    record = record->nextInBucket;
  if (!record) {
    record = createRecord(site);
    if (!record)
      return nullptr;
    record->nextInBucket = bucket;
    bucket = record;
  }
  if (record->generation != generation && !share(*record))
    return nullptr;
  if (!indexOf(site))
    __atomic_store_n(&site.index, record->descriptor.index, __ATOMIC_RELAXED);
  return record;
}

void doubtSite(uint32_t index, SiteDoubt why) {
  for (SharedSite *site = board().firstSite; site; site = site->next)
    if (site->descriptor.index == index)
      site->doubts |= why;
}

void forgetSharedSites() {
  ++generation;
  lastShared = nullptr;
  for (BuildText *build = builds; build; build = build->next)
    build->shared = nullptr;
}

} // namespace pragmeter
