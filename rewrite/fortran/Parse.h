// The only door to Flang's parser.
#pragma once

#include "rewrite/fortran/Outline.h"
#include "rewrite/source/Dialect.h"
#include "rewrite/source/Source.h"

#include <optional>

namespace pragmeter::fortran {

/// The statements, with no directives or nesting yet. Prints the errors if there are none to give.
std::optional<Outline> parse(const Source &source, const Dialect &dialect);

/// What `flang -E` would print, for when no compiler has preprocessed the file.
std::optional<std::string> preprocess(const std::string &file, const Dialect &dialect);

} // namespace pragmeter::fortran
