#include "runtime/tree/Instances.h"

#include "support/LambdaAlias.h"
#include "support/StableHash.h"

#include <charconv>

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

constexpr size_t none = std::string::npos;
constexpr std::string_view gccLambda = "::<lambda";

int nestingOf(char sign) { return (sign == '<' || sign == '(') - (sign == '>' || sign == ')'); }

/// Past the bracket that closes the one at `at`.
size_t afterBrackets(std::string_view text, size_t at) {
  for (int depth = 0; at < text.size();)
    if ((depth += nestingOf(text[at++])) <= 0)
      break;
  return at;
}

/// Where the list item starts that has `at` in it.
size_t startOfItem(std::string_view text, size_t at) {
  for (int depth = 0; at > 0; --at)
    if ((depth += nestingOf(text[at - 1])) > 0 || (depth == 0 && text[at - 1] == ','))
      break;
  return at + (text[at] == ' ');
}

struct Alias {
  size_t open; ///< Its '<'.
  unsigned ordinal = 0, line = 0;
  std::string file;

  Alias(const std::string &text, size_t at) : open(std::min(text.find('<', at), text.size())) {
    const char *next = &text[at + lambdaAliasStart.size()], *end = &text[open];
    for (unsigned *number : {&ordinal, &line})
      next = std::min(std::from_chars(next, end, *number).ptr + 1, end);
    for (unsigned char byte = 0; end - next >= 2; next += 2) {
      std::from_chars(next, next + 2, byte, 16);
      file += static_cast<char>(byte);
    }
  }
};

/// As g++ would have spelt it. `ordinals` gets what tells its lambdas from others that look alike.
std::string withoutAliases(std::string text, std::string &ordinals) {
  for (size_t at, count = 0; (at = text.rfind(lambdaAliasStart)) != none; ++count) {
    const Alias alias(text, at);
    if (alias.ordinal)
      ordinals += '\n' + std::to_string(count) + ' ' + std::to_string(alias.ordinal);
    const size_t end = afterBrackets(text, alias.open);
    std::string type =
        end > alias.open + 1 ? text.substr(alias.open + 1, end - alias.open - 2) : "";
    text.replace(at, end - at, type.erase(type.find_last_not_of(' ') + 1));
  }
  return text;
}

/// As Clang spells it: "(lambda at a.cpp:9)" for "main()::<lambda(ALIAS<int>)>".
std::string withPlaces(std::string text) {
  for (size_t at; (at = text.rfind(lambdaAliasStart)) != none;) {
    const Alias alias(text, at);
    // The lambda whose parameters these are; one before it may be the type of another.
    size_t lambda = at;
    do
      lambda = lambda ? text.rfind(gccLambda, lambda - 1) : none;
    while (lambda != none && afterBrackets(text, lambda + 2) < at);
    if (lambda == none)
      break;
    const size_t start = startOfItem(text, lambda);
    size_t end = afterBrackets(text, lambda + 2);
    end += text.compare(end, 2, " >") == 0;
    text.replace(start, end - start,
                 std::string(lambdaMark) + alias.file + ':' + std::to_string(alias.line) + ')');
  }
  std::string unused;
  return withoutAliases(text, unused);
}

/// The function, without the lambdas in it that the site may lie in.
std::string outermostOf(const std::string &instance) {
  for (size_t at = 0; at < instance.size(); at = afterBrackets(instance, at))
    if (instance.compare(at, gccLambda.size(), gccLambda) == 0)
      return instance.substr(0, at);
  return instance;
}

} // namespace

void nameAfterInstance(Site &site) {
  const std::string written = instanceIn(site.function);
  std::string ordinals;
  const std::string instance = withoutAliases(written, ordinals);
  site.id = stableHash(instance + ordinals, site.id);
  if (const std::string outer = outermostOf(written); outer.find(lambdaAliasStart) != none) {
    const std::string function = withPlaces(outer);
    site.function = function + withoutAliases(written.substr(outer.size()), ordinals);
    site.name.replace(0, site.name.find(": "), withoutParameters(function));
    return;
  }
  site.function = instance.empty() ? site.name : instance;
  // A lambda keeps the name that has its place in it.
  if (instance.empty() || instance.find(gccLambda) != none)
    return;
  const size_t place = site.kind == SiteKind::Function
                           ? std::string::npos
                           : site.name.rfind(site.kind == SiteKind::Loop      ? ": loop"
                                             : site.kind == SiteKind::Offload ? ": target"
                                                                              : ": block");
  site.name.replace(0, place, withoutParameters(instance));
}

} // namespace pragmeter
