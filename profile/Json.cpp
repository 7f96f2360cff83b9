#include "profile/Json.h"

#include "support/Format.h"

namespace pragmeter {

void writeSiteMembers(JsonWriter &json, const Site &site) {
  json.member("id", fmt::format("{:016x}", site.id))
      .member("name", site.name)
      .member("kind", siteKindNames[static_cast<size_t>(site.kind)])
      .member("file", site.file)
      .member("line", site.line)
      .member("function", site.function);
  if (site.automatic)
    json.member("automatic", true);
  if (site.callsMpi)
    json.member("mpi", true);
}

void writeEventMembers(JsonWriter &json, const Event &event) {
  json.member("unit", event.unit)
      .member("scope", scopeNames[size_t(event.scope)])
      .member("combine", combiningNames[size_t(event.combining)]);
}

void writeFindingMembers(JsonWriter &json, const Finding &finding) {
  json.member("kind", findingKindNames[finding.kind])
      .member("file", finding.file)
      .member("line", finding.line)
      .member("text", finding.text)
      .member("fix", finding.fix);
}

} // namespace pragmeter
