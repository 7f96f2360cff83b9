#include "plugin/gcc/Findings.h"

#include "plugin/gcc/Reasons.h"

namespace pragmeter::gcc {
namespace {

/// As the vectoriser writes it.
std::string placeOf(const expanded_location &at) {
  return std::string(at.file) + ':' + std::to_string(at.line) + ':' + std::to_string(at.column);
}

} // namespace

void Findings::begin(function *body) {
  said.clear();
  promotions = promotionsIn(body);
}

void Findings::await(opt_pass *pass) {
  if (remarks.isListening())
    said = remarks.finish();
  if (pass->name && std::string_view(pass->name) == "vect")
    remarks.listen(pass);
}

std::optional<unsigned> Findings::whyScalar(loop_p node) {
  if (!loop_outer(node) || node->inner)
    return std::nullopt;
  // The vectoriser names a loop by the test that ends it, or else by its first statement.
  const Loop loop(node);
  std::vector<gimple *> marks = loop.exitTests();
  for (gimple *statement : loop.statements())
    marks.push_back(statement);
  std::optional<expanded_location> place;
  const std::string *words = nullptr;
  for (const gimple *mark : marks) {
    const expanded_location at = expand_location(gimple_location(mark));
    if (!at.file || !at.line)
      continue;
    if (const auto found = said.find(placeOf(at)); found != said.end()) {
      place = at;
      words = &found->second;
      break;
    }
    place = place.value_or(at);
  }
  const std::optional<Reason> reason = place ? reasonFor(loop, words) : std::nullopt;
  if (!reason)
    return std::nullopt;
  return numberOf({PRAGMETER_FINDING_NOT_VECTORISED, place->file, unsigned(place->line),
                   reason->text, reason->fix});
}

std::optional<unsigned> Findings::promotionAt(const gimple *statement) {
  const auto found = promotions.find(LOCATION_LOCUS(gimple_location(statement)));
  return found == promotions.end() ? std::nullopt : std::optional(numberOf(found->second));
}

} // namespace pragmeter::gcc
