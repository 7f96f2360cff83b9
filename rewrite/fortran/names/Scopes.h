// The scopes of a file, and of the modules that it uses.
#pragma once

#include "rewrite/fortran/names/Scope.h"
#include "rewrite/fortran/parse/Outline.h"

#include <deque>

namespace pragmeter::fortran {

class Scopes {
public:
  /// `outline` is numbered, and not nested.
  void read(const Outline &outline, const Dialect &dialect, const std::string &file);

  /// The scope that a statement stands in; for the first of a unit, the unit's.
  const Scope &of(const Statement &statement) const;

private:
  class Builder;

  /// One that the file has defined, or else the compiler's module file. `NAME@PART` is a submodule.
  const Scope *module(const std::string &name, bool isParent = false);
  const Scope *readModuleFile(const std::string &name, bool isParent);

  std::deque<Scope> all{1}; ///< The first is empty, and stands for the file.
  std::map<size_t, const Scope *> byNumber;
  std::map<std::string, const Scope *> modules;
  std::vector<std::string> directories;
};

} // namespace pragmeter::fortran
