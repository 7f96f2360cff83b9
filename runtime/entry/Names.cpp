#include "runtime/entry/Names.h"

#include "runtime/system/OwnStack.h"
#include "runtime/threads/ThreadState.h"

namespace pragmeter {
namespace {

/// Each opener may add two stand-ins beyond the limit.
constexpr uint32_t slotCount = 32'768, mostEntries = slotCount / 2;
static_assert(mostNames < mostEntries);

constinit std::atomic<Name *> noName = nullptr;
constinit const NameTable emptyTable{&noName, 0};
constinit NameTable fullTable{nullptr, slotCount - 1};
constinit std::atomic<uint32_t> nameCount = 0;
constinit uint32_t entryCount = 0;
constinit Arena nameArena(Arena::Kind::Private);

/// Cuts between two UTF-8 characters.
const char *keepText(std::string_view text) {
  constexpr std::string_view mark = "...";
  size_t kept = std::min<size_t>(text.size(), longestName);
  while (kept < text.size() && kept > longestName - 3 && (text[kept] & 0xc0) == 0x80)
    --kept;
  auto *copy = static_cast<char *>(nameArena.allocate(kept + mark.size() + 1, 1));
  if (copy)
    text.copy(copy, kept);
  if (copy && kept < text.size()) {
    mark.copy(copy + kept, mark.size());
    record(Incident::NameTooLong);
  }
  return copy;
}

pragmeter_site *add(Opener opener, std::string_view text, uint64_t hash) {
  if (!fullTable.slots)
    fullTable.slots = static_cast<std::atomic<Name *> *>(mapPages(slotCount * sizeof(Name *)));
  if (!fullTable.slots || entryCount == mostEntries)
    return nullptr;
  const char *shown = nullptr;
  try {
    shown = opener.show ? keepText(opener.show(text)) : keepText(text);
  } catch (const std::bad_alloc &) {
    return nullptr;
  }
  Name *name = shown ? nameArena.create<Name>() : nullptr;
  if (!name)
    return nullptr;
  *name = {hash, makeSite(PRAGMETER_SITE_BLOCK, stableHash(text, opener.id), shown)};
  uint64_t at = hash;
  while (fullTable.slots[at & fullTable.mask])
    ++at;
  fullTable.slots[at & fullTable.mask] = name;
  nameTable = &fullTable;
  ++entryCount;
  return &name->site;
}

pragmeter_site *findOrAdd(Opener opener, std::string_view text, bool isStandIn) {
  const uint64_t hash = hashOfName(opener.id, text);
  const auto hasRoom = [isStandIn] { return isStandIn || nameCount < mostNames; };
  pragmeter_site *site = findName(hash);
  if (site || !hasRoom())
    return site;
  const OverheadGuard guard;
  const std::scoped_lock lock(namedSitesMutex);
  if (!(site = findName(hash)) && hasRoom()) {
    onOwnStack([&] { site = add(opener, text, hash); });
    nameCount += site && !isStandIn;
  }
  return site;
}

} // namespace

constinit std::atomic<const NameTable *> nameTable = &emptyTable;
constinit Mutex namedSitesMutex;

pragmeter_site *siteOfName(Opener opener, std::string_view text) noexcept {
  pragmeter_site *site = text.empty() ? nullptr : findOrAdd(opener, text, /*isStandIn=*/false);
  if (!site && (text.empty() || nameCount >= mostNames)) {
    record(text.empty() ? Incident::Nameless : Incident::TooManyNames);
    site = findOrAdd(opener, text.empty() ? "(no name)" : "(other names)", /*isStandIn=*/true);
  }
  if (!site)
    record(Incident::OutOfMemory);
  return site;
}

} // namespace pragmeter
