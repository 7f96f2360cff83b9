// The files in which compilers keep what a module declares.
#pragma once

#include "rewrite/fortran/names/Scope.h"

#include <deque>

namespace pragmeter::fortran {

/// Its text, or none. `name` is a module's, or `MODULE@SUBMODULE`. That of a submodule's parent
/// holds private names too.
std::string findModuleFile(const std::string &name, bool isParent,
                           const std::vector<std::string> &directories);

/// Adds the module's scope to `scopes`, with those of its types and procedures.
const Scope &readGfortranModule(std::string_view text, std::deque<Scope> &scopes);

} // namespace pragmeter::fortran
