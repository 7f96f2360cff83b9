// What declarations say. They are read from their squeezed code, so that one reader serves the
// source, whether or not Flang's parser takes it, and Flang's module files.
#pragma once

#include "rewrite/fortran/parse/Outline.h"

namespace pragmeter::fortran {

/// A SUBROUTINE or FUNCTION statement. The views are into its code.
struct Header {
  std::string_view name;
  std::string_view result; ///< Empty for a subroutine.
  std::string_view derivedType;
  std::vector<std::string_view> arguments;
  bool pure = false, elemental = false, recursive = false;
};

/// Only where a procedure may start: elsewhere, `real functions(n)` declares an array.
std::optional<Header> readHeader(std::string_view code);

/// The statement that starts a derived type, or DEC's STRUCTURE.
struct TypeHeader {
  std::string_view name, parent;
  std::vector<std::string_view> attributes;
};

std::optional<TypeHeader> readTypeHeader(std::string_view code);

/// The generic name, which may be empty, if the statement starts an interface block.
std::optional<std::string_view> readInterfaceHeader(std::string_view code);

bool endsUnit(std::string_view code);
/// Of a type or an interface block.
bool endsDefinition(std::string_view code);

/// Those that a type declaration, COMMON or an attribute's statement names.
std::vector<Variable> variablesIn(std::string_view code);

/// Fills in what a declaration says of its unit.
void describeDeclaration(Statement &statement);

} // namespace pragmeter::fortran
