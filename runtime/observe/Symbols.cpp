#include "runtime/observe/Symbols.h"

#include "runtime/observe/Companion.h"

#include <algorithm>

namespace pragmeter {
namespace {

struct Known {
  Place place;
  bool hasSource = false; ///< Its line was looked for too.
};
using Key = std::pair<FileVersion, uint64_t>;

std::map<Key, Known> &known() {
  static auto *const all = new std::map<Key, Known>;
  return *all;
}

Key keyOf(CodeAddress address) { return {address.module->version, address.offset}; }

/// The most frequent first.
std::vector<CodeAddress> newAddresses(const RawSamples &raw) {
  AddressCounts all;
  for (const AddressCounts &addresses : raw.addresses)
    for (const auto &[address, count] : addresses)
      if (const auto found = known().find(keyOf(address));
          address.offset && (found == known().end() || !found->second.hasSource))
        all[address] += count;
  std::vector<std::pair<uint64_t, CodeAddress>> ranked;
  for (const auto &[address, count] : all)
    if (address.module->isIntact())
      ranked.emplace_back(count, address);
  std::ranges::sort(ranked, std::greater());
  std::vector<CodeAddress> addresses;
  addresses.reserve(ranked.size());
  for (const auto &[count, address] : ranked)
    addresses.push_back(address);
  return addresses;
}

void learn(const std::vector<CodeAddress> &addresses, uint64_t patienceNanoseconds) {
  std::string question;
  for (const CodeAddress address : addresses)
    question += fieldsOf(*address.module) + std::to_string(address.offset) + '\0';
  const std::string answer = askCompanion("symbols", question, patienceNanoseconds);
  size_t at = 0;
  const auto take = [&](std::string &field) {
    const size_t end = answer.find('\0', at);
    if (end == std::string::npos)
      return false;
    field.assign(answer, at, end - at);
    at = end + 1;
    return true;
  };
  for (const CodeAddress address : addresses)
    if (std::string function; take(function))
      known()[keyOf(address)].place.function = function;
  for (const CodeAddress address : addresses)
    if (std::string inlined, file, line; take(inlined) && take(file) && take(line)) {
      Known &entry = known()[keyOf(address)];
      entry = {
          {{}, entry.place.function, inlined, file, uint32_t(strtoul(line.c_str(), nullptr, 10))},
          true};
    }
}

Place placeOf(CodeAddress address) {
  const auto found = known().find(keyOf(address));
  Place place = address.offset && found != known().end() ? found->second.place : Place();
  place.module = address.module->name;
  return place;
}

} // namespace

bool hasNewAddresses(const RawSamples &raw) { return !newAddresses(raw).empty(); }

Samples nameSamples(const RawSamples &raw, uint64_t patienceNanoseconds) {
  if (const std::vector<CodeAddress> wanted = newAddresses(raw);
      patienceNanoseconds && !wanted.empty())
    learn(wanted, patienceNanoseconds);
  Samples named = raw.samples;
  std::map<Place, uint32_t> numbers;
  for (size_t path = 0; path < named.paths.size(); ++path) {
    std::map<uint32_t, uint64_t> counts;
    for (const auto &[address, count] : raw.addresses[path]) {
      const auto [entry, isNew] = numbers.try_emplace(placeOf(address), named.places.size());
      if (isNew)
        named.places.push_back(entry->first);
      counts[entry->second] += count;
    }
    for (const auto &[place, count] : counts)
      named.paths[path].counts.push_back({place, count});
  }
  return named;
}

} // namespace pragmeter
