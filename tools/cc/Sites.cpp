#include "tools/cc/Sites.h"

#include "sites/directive/Launches.h"
#include "support/commands/LineMarker.h"
#include "support/commands/Strings.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace pragmeter {
namespace {

constexpr size_t none = std::string_view::npos;

/// memmem is many times as fast as string_view::find on text full of the word's first letter.
size_t offsetOf(std::string_view text, std::string_view word, size_t from) {
  const void *found = memmem(text.data() + from, text.size() - from, word.data(), word.size());
  return found ? static_cast<const char *>(found) - text.data() : none;
}

/// Preprocessors print every pragma, however it was spelt, at the start of a line of its own.
size_t findDirective(std::string_view text, size_t from) {
  constexpr std::string_view pragma = "#pragma";
  for (size_t at = text.find(pragma, from); at != none; at = text.find(pragma, at + 1)) {
    std::string_view rest = support::trimLeft(text.substr(at + pragma.size()));
    const std::string_view before = support::trimRight(text.substr(0, at));
    if ((before.empty() || before.ends_with('\n')) && support::consume(rest, "meter") &&
        (rest.empty() || !support::isNameCharacter(rest.front())))
      return at;
  }
  return none;
}

std::string_view wordAround(std::string_view text, size_t at) {
  size_t start = at, end = at;
  while (start > 0 && support::isNameCharacter(text[start - 1]))
    --start;
  while (end < text.size() && support::isNameCharacter(text[end]))
    ++end;
  return text.substr(start, end - start);
}

struct Marker : LineMarker {
  size_t start = 0; ///< Of the marker's own line.
};

/// The line marker that holds at `offset`.
std::optional<Marker> markerBefore(std::string_view text, size_t offset) {
  for (size_t at = offset; at > 0 && (at = text.rfind("\n# ", at - 1)) != none;) {
    if (const auto marker = parseLineMarker(text.substr(at + 1, text.find('\n', at + 1) - at - 1)))
      return Marker{*marker, at + 1};
  }
  return std::nullopt;
}

std::string placeOf(std::string_view text, size_t offset) {
  const Marker marker = markerBefore(text, offset).value_or(Marker{{0, "\"\"", ""}});
  const size_t below = std::count(&text[marker.start], &text[offset], '\n');
  return unquoted(marker.quotedFile) + ":" + std::to_string(marker.line + below - 1);
}

/// Says whose text an offset is in.
class Owners {
public:
  explicit Owners(std::string_view text) : text(text) {}

  bool isUsers(size_t offset) {
    const std::optional<Marker> marker = markerBefore(text, offset);
    if (!marker)
      return true;
    const auto [known, isNew] = files.try_emplace(marker->quotedFile);
    // The flags of this marker would not do: gcc flags what a system header's macro expands to.
    if (isNew)
      known->second = offsetOf(text, " " + std::string(marker->quotedFile) + " 1 3", 0) == none &&
                      !isInCudaToolkit(unquoted(marker->quotedFile));
    return known->second;
  }

private:
  std::string_view text;
  std::map<std::string_view, bool> files;
};

} // namespace

bool hasDirective(std::string_view text) { return findDirective(text, 0) != none; }

bool mayHaveAmount(std::string_view text) {
  for (size_t at = findDirective(text, 0); at != none; at = findDirective(text, at + 1)) {
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    for (size_t open = line.find('('); open != none; open = line.find('(', open + 1))
      if (!support::trimLeft(line.substr(open + 1)).starts_with('"'))
        return true;
  }
  return false;
}

bool mayHaveAutomaticSite(std::string_view text, const CommandLine &line) {
  Owners owners(text);
  const auto has = [&](std::string_view word, bool isPartOfName) {
    for (size_t at = offsetOf(text, word, 0); at != none;
         at = offsetOf(text, word, at + word.size()))
      if ((!isPartOfName || findLaunchFunction(wordAround(text, at))) && owners.isUsers(at))
        return true;
    return false;
  };
  const bool openMP = line.isOn("openmp") || line.hasPrefix("-fopenmp=");
  return (line.has("-D__CUDACC__") && (has("<<<", false) || has("<< <", false))) ||
         has("Launch", true) || (openMP && has("omp target", false));
}

Words blankDirectives(std::string &text) {
  Words places;
  size_t read = 0;
  for (size_t at = findDirective(text, 0); at != none; at = findDirective(text, at + 1)) {
    // A raw string may have lines that look like directives.
    for (size_t quote; read < at && (quote = text.find_first_of("\"'", read)) < at;)
      read = support::endOfCLiteral(text, quote);
    if (read > at)
      continue;
    read = std::min(text.find('\n', at), text.size());
    text.replace(at, read - at, read - at, ' ');
    places.push_back(placeOf(text, at));
  }
  return places;
}

} // namespace pragmeter
