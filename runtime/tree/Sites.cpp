#include "runtime/tree/Sites.h"

#include "runtime/process/Incidents.h"
#include "runtime/system/Arena.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace pragmeter {
namespace {

/// Only the fields within this may be read from a program's own descriptor; the record has the
/// rest.
constexpr size_t firstReleasedSize = offsetof(pragmeter_site, function) + sizeof(const char *);
constexpr size_t bucketCount = 1024;
constinit SiteRecord *buckets[bucketCount] = {};
constinit std::atomic<SiteRecord *> first = nullptr;
constinit SiteRecord *last = nullptr;
constinit Arena arena;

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

SiteRecord *createRecord(const pragmeter_site &site) {
  auto *record = arena.create<SiteRecord>();
  if (!record)
    return nullptr;
  pragmeter_site &own = record->descriptor;
  // Fields that came after the program was built stay 0.
  memcpy(&own, &site, std::min<size_t>(site.size, sizeof own));
  own.size = sizeof own;
  own.off = 0;
  own.index = last ? last->descriptor.index + 1 : 1;
  own.name = arena.copy(site.name);
  own.file = arena.copy(site.file);
  own.function = arena.copy(site.function);
  if (!own.name || !own.file || !own.function)
    return nullptr;
  (last ? last->next : first).store(record, std::memory_order_release);
  return last = record;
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
  __atomic_store_n(&site.index, record->descriptor.index, __ATOMIC_RELAXED);
  return record;
}

SiteRecord *firstSite() { return first.load(std::memory_order_acquire); }

} // namespace pragmeter
