#include "sites/directive/SiteIdentity.h"

namespace pragmeter {
namespace {

std::string_view baseName(std::string_view file) { return file.substr(file.rfind('/') + 1); }

} // namespace

uint64_t siteId(std::string_view file, std::string_view function, std::string_view givenName,
                unsigned ordinal) {
  // FNV-1a, spelled out because no library update may ever change an id.
  constexpr uint64_t prime = 0x100000001b3;
  uint64_t hash = 0xcbf29ce484222325;
  const std::string number = std::to_string(ordinal);
  for (std::string_view part : {baseName(file), function, givenName, std::string_view(number)}) {
    for (const unsigned char byte : part)
      hash = (hash ^ byte) * prime;
    hash *= prime;
  }
  return hash;
}

std::string defaultName(pragmeter_site_kind kind, std::string_view function, std::string_view file,
                        unsigned line, std::string_view subject) {
  std::string name(function);
  if (kind == PRAGMETER_SITE_FUNCTION)
    return name;
  if (subject.empty())
    subject = kind == PRAGMETER_SITE_LOOP ? "loop" : "block";
  name = kind == PRAGMETER_SITE_LAUNCH ? "" : name + ": ";
  return name.append(subject)
      .append(" at ")
      .append(baseName(file))
      .append(":")
      .append(std::to_string(line));
}

} // namespace pragmeter
