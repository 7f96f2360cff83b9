// lib/pragmeter/symbols. For each address, stdin has a file to open, its name and an offset in it.
// This prints the functions of all, which are soon found, and then for each the inlined function,
// the source file and the line. Each of these ends in a 0 byte.
#include "tools/symbols/Binary.h"

#include <iostream>

int main() {
  pragmeter::limitDamage();
  std::map<std::string, pragmeter::Binary> binaries;
  const auto take = [](std::string &field) { return bool(std::getline(std::cin, field, '\0')); };
  std::vector<std::pair<pragmeter::Binary *, uint64_t>> addresses;
  for (std::string path, name, offset; take(path) && take(name) && take(offset);)
    addresses.emplace_back(&binaries.try_emplace(path, path, name).first->second,
                           std::strtoull(offset.c_str(), nullptr, 10));
  for (const auto &[binary, offset] : addresses)
    std::cout << binary->functionAt(offset) << '\0' << std::flush;
  for (const auto &[binary, offset] : addresses) {
    const pragmeter::SourcePlace place = binary->sourceAt(offset);
    std::cout << place.inlined << '\0' << place.file << '\0' << place.line << '\0' << std::flush;
  }
  _Exit(0); // Freeing it all would only take time.
}
