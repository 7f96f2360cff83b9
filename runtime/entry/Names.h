// The sites of names that a program makes at run time. Finding one takes no lock.
#pragma once

#include "runtime/process/Limits.h"
#include "runtime/system/Mutex.h"
#include "support/StableHash.h"

#include <atomic>
#include <cstring>
#include <pragmeter/abi.h>
#include <string>

namespace pragmeter {

/// An interface that opens regions by name, and closes only its own.
struct Opener {
  uint64_t id; ///< Not 0, and the same in every process.
  /// What the report shows for a name, if not the name itself.
  std::string (*show)(std::string_view name) = nullptr;
};

struct Name {
  uint64_t hash; ///< Of the opener and the text. Like a site's id, it is taken to be unique.
  pragmeter_site site;
};

/// Open addressing, with no removal.
struct NameTable {
  std::atomic<Name *> *slots;
  uint64_t mask;
};
[[gnu::visibility("hidden")]] extern std::atomic<const NameTable *> nameTable;
extern Mutex namedSitesMutex;

/// Reads one byte beyond the limit, which tells a name that is too long.
inline std::string_view nameAt(const char *text) {
  return text ? std::string_view(text, strnlen(text, longestName + 1)) : std::string_view();
}

/// Eight bytes at a step, where stableHash() takes one.
[[gnu::always_inline]] inline uint64_t hashOfName(uint64_t opener, std::string_view text) {
  const auto mix = [](uint64_t value) {
    const auto product = __extension__ static_cast<unsigned __int128>(value) * 0x9e3779b97f4a7c15;
    return uint64_t(product) ^ uint64_t(product >> 64);
  };
  const auto read = [text](size_t at, auto word) {
    memcpy(&word, text.data() + at, sizeof word);
    return uint64_t{word};
  };
  const size_t size = text.size();
  uint64_t hash = mix(opener + size), last = 0;
  if (size >= 8) {
    for (size_t at = 0; at + 8 < size; at += 8)
      hash = mix(hash ^ read(at, uint64_t{}));
    last = read(size - 8, uint64_t{});
  } else if (size >= 4) {
    last = read(0, uint32_t{}) << 32 | read(size - 4, uint32_t{});
  } else if (size) {
    last = read(0, uint8_t{}) << 16 | read(size / 2, uint8_t{}) << 8 | read(size - 1, uint8_t{});
  }
  return mix(hash ^ last);
}

[[gnu::always_inline]] inline pragmeter_site *findName(uint64_t hash) {
  const NameTable &table = *nameTable.load(std::memory_order_acquire);
  for (uint64_t at = hash;; ++at) {
    Name *name = table.slots[at & table.mask].load(std::memory_order_acquire);
    if (!name || name->hash == hash) [[likely]]
      return name ? &name->site : nullptr;
  }
}

/// Adds the name if it is new. An empty one, and one beyond the limits, get a site that stands for
/// all such. Null when memory has run out.
pragmeter_site *siteOfName(Opener opener, std::string_view text) noexcept;

} // namespace pragmeter
