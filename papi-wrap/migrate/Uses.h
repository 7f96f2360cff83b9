// Finds what has to do with papi-wrap: its calls, and the variables that may be its handles.
#pragma once

#include "papi-wrap/migrate/Outline.h"

namespace pragmeter::migrate {

struct Use {
  enum class Kind {
    Import, ///< #include or USE.
    Create,
    Start,
    Stop,
    Print,
    OtherPrint, ///< Not a statement of its own.
    Other,
  };
  Kind kind;
  Index item;
  std::string handle = {};
  std::string name = {}; ///< Of a collector being created: the literal, with its quotes.
};

/// One variable in a declaration of integers.
struct Declarator {
  Index item;
  std::string name;
  size_t begin; ///< Offsets in the file.
  size_t end;
  bool isPlain;  ///< No array, and with no initialiser that would be missed.
  bool isShared; ///< Other files can reach it.
};

struct Uses {
  std::vector<Use> uses;
  std::vector<Declarator> declarators;
};

Uses findUses(const SourceFile &source, const Outline &outline);

} // namespace pragmeter::migrate
