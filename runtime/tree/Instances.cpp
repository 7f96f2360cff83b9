#include "runtime/tree/Instances.h"

#include "support/StableHash.h"

namespace pragmeter {
namespace {

/// The "f<float>(int)" of "... [with __Tag = f<float>(int)::__pragmeter_tag_1; ...]".
std::string instanceIn(std::string_view pretty) {
  constexpr std::string_view marker = "__Tag = ";
  const size_t start = pretty.find(marker), end = pretty.rfind("::__pragmeter_tag");
  if (start == std::string_view::npos || end == std::string_view::npos || end < start)
    return {};
  return std::string(pretty.substr(start + marker.size(), end - start - marker.size()));
}

std::string withoutParameters(const std::string &signature) {
  size_t at = signature.rfind(')') + 1;
  for (int depth = 0; at > 0;) {
    --at;
    depth += (signature[at] == ')') - (signature[at] == '(');
    if (depth == 0)
      return signature.substr(0, at);
  }
  return signature;
}

} // namespace

void nameAfterInstance(Site &site) {
  const std::string instance = instanceIn(site.function);
  site.id = stableHash(instance, site.id);
  site.function = instance.empty() ? site.name : instance;
  // A lambda keeps the name that has its place in it.
  if (instance.empty() || instance.find("::<lambda") != std::string::npos)
    return;
  const size_t place = site.kind == SiteKind::Function
                           ? std::string::npos
                           : site.name.rfind(site.kind == SiteKind::Loop      ? ": loop"
                                             : site.kind == SiteKind::Offload ? ": target"
                                                                              : ": block");
  site.name.replace(0, place, withoutParameters(instance));
}

} // namespace pragmeter
