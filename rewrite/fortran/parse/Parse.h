// All use of Flang's parser goes through these functions.
#pragma once

#include "rewrite/fortran/parse/Outline.h"
#include "rewrite/source/Dialect.h"
#include "rewrite/source/ExpandedFile.h"

#include <optional>

namespace pragmeter::fortran {

/// The statements, with no directives or nesting yet. If the file is cut short, says so.
std::optional<Outline> parse(const ExpandedFile &source, const Dialect &dialect);

/// What `flang -E` would print, for when no compiler has preprocessed the file.
std::optional<std::string> preprocess(const std::string &file, const Dialect &dialect);

} // namespace pragmeter::fortran
