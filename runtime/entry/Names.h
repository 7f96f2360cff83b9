// The sites of names that a program makes at run time. Finding one takes no lock.
#pragma once

#include "runtime/process/Limits.h"
#include "runtime/system/Mutex.h"
#include "support/StableHash.h"

#include <atomic>
#include <bit>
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

[[gnu::always_inline]] inline uint64_t mixWord(uint64_t hash, uint64_t word) {
  const auto product =
      __extension__ static_cast<unsigned __int128>(hash ^ word) * 0x9e3779b97f4a7c15;
  return uint64_t(product) ^ uint64_t(product >> 64);
}

/// Eight bytes at a step, where stableHash() takes one. The last word is filled up with zeros.
[[gnu::always_inline]] inline uint64_t hashOfName(uint64_t opener, std::string_view text) {
  uint64_t hash = mixWord(opener, 0), word = 0;
  for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    memcpy(&word, text.data(), sizeof word);
    hash = mixWord(hash, word);
  }
  word = 0;
  for (size_t at = 0; at < text.size(); ++at)
    word |= uint64_t{uint8_t(text[at])} << 8 * at;
  return mixWord(hash, word);
}

/// The same for nameAt(text). A short name is read by bytes: a wider load would have to wait for
/// those that the program has just written, which doubles the cost of a region.
[[gnu::always_inline]] inline uint64_t hashOfName(uint64_t opener, const char *text) {
  static_assert(std::endian::native == std::endian::little);
  constexpr size_t shortWords = 2;
  uint64_t hash = mixWord(opener, 0);
  for (size_t step = 0; text && step < shortWords; ++step) {
    uint64_t word = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < sizeof word; ++at) {
      const uint64_t byte = uint8_t(text[step * sizeof word + at]);
      if (!byte)
        return mixWord(hash, word);
      word |= byte << 8 * at;
    }
    hash = mixWord(hash, word);
  }
  return hashOfName(opener, nameAt(text));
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
