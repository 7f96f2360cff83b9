// What the source calls an array, and where it uses it.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

Place placeOf(location_t location);
inline Place placeOf(const gimple *statement) { return placeOf(gimple_location(statement)); }

/// With -flto, the compiler that runs is not that of the language.
bool isFortran(const function *body);

/// The operand of a plain load or store, or else null.
tree memoryOperandOf(const gimple *statement);

struct Array {
  std::string name;        ///< Empty if it has none that the user would know.
  tree variable = nullptr; ///< From which it is reached, if that is known.
  bool isElement = false;  ///< Of the array that is named.
};

/// That of which a reference takes an element, and that into which a pointer points.
Array arrayOf(tree reference);
Array pointeeOf(tree pointer);

/// The descriptor, if this is its pointer to the data. Else null.
tree descriptorWithData(tree reference);

/// Optimisation loses names, so they are noted before it.
class ArrayNames {
public:
  void read(function *body);
  NamedPlace of(const gimple *access) const;

private:
  std::map<location_t, std::string> byLocation;
};

} // namespace pragmeter::gcc
