// Shortens the names of C++ functions, which can fill several lines.
#pragma once

#include "support/LambdaAlias.h"

#include <string>
#include <vector>

namespace pragmeter {

/// Long names lose the outer scopes, template arguments and parameters that they can do without.
/// Names that differ still do, and lambdas keep their files and lines.
std::vector<std::string> abridge(const std::vector<std::string> &names);

/// Whether it names a lambda by its place, as Clang does.
bool holdsLambda(std::string_view name);

/// "Grid::fill" for "Grid<float>::fill<3>".
std::string withoutTemplateArguments(std::string_view name);

} // namespace pragmeter
