// Writes the catalogue's figures, by the groups that FigureEntry::object names.
#pragma once

#include "report/figures/Catalogue.h"
#include "report/figures/Metrics.h"
#include "support/JsonWriter.h"

#include <map>

namespace pragmeter {

class FigureWriter {
public:
  FigureWriter(JsonWriter &json, const Report &report) : json(json), catalogue(report) {
    for (const FigureEntry &figure : catalogue.all())
      if (figure.object)
        byObject[figure.object].push_back(&figure);
  }

  JsonWriter &members(std::string_view object, const Subject &subject) {
    for (const FigureEntry *figure : byObject[object]) {
      if (!figure->appliesTo(subject))
        continue;
      const Amount amount = figure->of(subject);
      json.key(figure->key.empty() ? figure->name : figure->key);
      if (figure->quantity == Quantity::Duration)
        json.value(seconds(amount.number));
      else if (amount.whole)
        json.value(amount.whole);
      else
        json.value(amount.number);
    }
    return json;
  }

  /// Leaves the object open.
  JsonWriter &open(std::string_view object, const Subject &subject) {
    json.key(object).open('{');
    return members(object, subject);
  }

private:
  JsonWriter &json;
  const Catalogue catalogue;
  std::map<std::string_view, std::vector<const FigureEntry *>> byObject;
};

} // namespace pragmeter
