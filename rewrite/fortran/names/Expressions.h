// The values, shapes and calls of expressions, which are given as squeezed code.
#pragma once

#include "rewrite/fortran/names/Scope.h"

namespace pragmeter::fortran {

struct Shape {
  bool isArray = false;
  Extent elements{};
  /// A variable of this shape that is declared, local to the image and has no vector subscript.
  std::string_view variable{};

  /// Whether it is an array, and may be too long for a loop over it to be unrolled.
  bool isLong() const;
};

/// A variable with its subscripts and components, or a call.
struct Reference {
  std::string_view name; ///< Of the last part.
  const Symbol *symbol = nullptr;
  std::string_view object; ///< What stands in front of the last `%`.
  /// Or subscripts. Keywords are removed.
  std::vector<std::string_view> arguments;
  bool isCall = false;
  Shape shape;

  bool isIntrinsic() const;
  /// An intrinsic that goes over its array arguments to give something smaller.
  bool isReduction() const;
};

/// Removes it from the start of `code`.
Reference consumeReference(const Scope &scope, std::string_view &code);

/// Those of functions, at any depth.
std::vector<Reference> callsIn(const Scope &scope, std::string_view code);

Shape shapeOf(const Scope &scope, std::string_view expression);

/// Knows sums and products of integer constants.
std::optional<int64_t> valueOf(const Scope &scope, std::string_view expression);

/// Of a declaration's bounds, or of subscript triplets.
std::vector<Extent> extentsOf(const Scope &scope, std::string_view bounds);
Extent productOf(const std::vector<Extent> &extents);

/// What a name stands for that ASSOCIATE or SELECT gives to `selector`.
Symbol symbolFor(const Scope &scope, std::string_view selector);

} // namespace pragmeter::fortran
