#include "runtime/entry/NamedRegions.h"

#include "runtime/entry/Names.h"
#include "runtime/threads/ThreadState.h"

#include <unordered_map>

namespace pragmeter {
namespace {

struct NamedSite {
  std::string name;
  pragmeter_site site{};
};

constinit std::unordered_map<uint64_t, NamedSite> *namedSites = nullptr;

} // namespace

pragmeter_site *siteNamed(pragmeter_site_kind kind, uint64_t id,
                          const std::function<std::string()> &nameOf) noexcept try {
  const OverheadGuard guard;
  const std::scoped_lock lock(namedSitesMutex);
  if (!namedSites)
    namedSites = new std::unordered_map<uint64_t, NamedSite>;
  NamedSite &named = (*namedSites)[id];
  if (!named.site.size) {
    named.name = nameOf();
    named.site = makeSite(kind, id, named.name.c_str());
  }
  return &named.site;
} catch (const std::bad_alloc &) {
  return nullptr;
}

pragmeter_token pushRegion(pragmeter_site *site) noexcept {
  return site && !__atomic_load_n(&site->off, __ATOMIC_RELAXED) ? pragmeter_start(site, nullptr)
                                                                : nullptr;
}

void popRegion(pragmeter_token token) noexcept {
  if (token)
    pragmeter_stop(token);
}

} // namespace pragmeter
