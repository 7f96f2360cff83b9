// What the names of a unit, a construct or a derived type stand for. All names are in lower case.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pragmeter::fortran {

struct Scope;

/// At most how many elements there are, if constants tell. It chooses sites, and is never reported.
using Extent = std::optional<uint64_t>;

inline Extent least(Extent a, Extent b) { return a && b ? std::min(a, b) : a ? a : b; }

inline uint64_t extentBetween(int64_t lower, int64_t upper) {
  return upper < lower ? 0 : static_cast<uint64_t>(upper) - static_cast<uint64_t>(lower) + 1;
}

struct Symbol {
  const Scope *scope = nullptr;  ///< Where `derivedType` and `specifics` are looked up.
  std::vector<Extent> extents{}; ///< Of a variable, or of a function's result.
  std::string derivedType{};
  std::optional<int64_t> value{};       ///< Of an integer constant.
  const Scope *body = nullptr;          ///< Of a procedure or a type.
  std::vector<std::string> specifics{}; ///< Of a generic name, a binding or a procedure pointer.

  bool isProcedure() const { return body || !specifics.empty(); }
  /// Its components and bindings; null if they are not known.
  const Scope *members() const;
  /// All that a call of this name may reach. Empty if one is not known.
  std::vector<const Scope *> procedures() const;
};

struct Use {
  std::function<const Scope *()> module;        ///< Reads it when first needed. Null if that fails.
  std::map<std::string, std::string> renames{}; ///< From the local name.
  bool only = false;
};

struct Scope {
  /// A type and a generic procedure may have the same name.
  enum class Space { Entities, Types };
  using Key = std::pair<Space, std::string>;

  /// Looks in modules and hosts too. Null for an intrinsic, or a name that is typed implicitly.
  const Symbol *find(std::string_view name, Space space = Space::Entities) const;
  Symbol &declare(std::string_view name, Space space = Space::Entities);

  const Scope *host = nullptr; ///< For a type, the one that it extends.
  std::map<Key, Symbol> symbols;
  std::vector<Use> uses;
  std::map<std::string, bool> isPublic;
  bool publicByDefault = true;

  bool pure = false, elemental = false;
  size_t header = 0; ///< The `Statement::number` of a procedure whose body is in the source.

private:
  const Symbol *findWithoutHost(const Key &key) const;
  const Symbol *exported(const Key &key) const;

  mutable std::map<Key, const Symbol *> exports;
};

} // namespace pragmeter::fortran
