#include "rewrite/fortran/names/Scope.h"

#include <algorithm>

namespace pragmeter::fortran {

const Scope *Symbol::members() const {
  const Symbol *type =
      derivedType.empty() ? nullptr : scope->find(derivedType, Scope::Space::Types);
  return type ? type->body : nullptr;
}

std::vector<const Scope *> Symbol::procedures() const {
  std::vector<const Scope *> bodies;
  std::vector<const Symbol *> reached = {this};
  for (size_t i = 0; i < reached.size(); ++i) {
    const Symbol *symbol = reached[i];
    if (!symbol || !symbol->isProcedure())
      return {};
    if (symbol->body)
      bodies.push_back(symbol->body);
    for (const std::string &name : symbol->specifics)
      if (const Symbol *specific = symbol->scope->find(name);
          !std::ranges::count(reached, specific))
        reached.push_back(specific);
  }
  return bodies;
}

const Symbol *Scope::find(std::string_view name, Space space) const {
  const Key key(space, name);
  for (const Scope *scope = this; scope; scope = scope->host)
    if (const Symbol *symbol = scope->findWithoutHost(key))
      return symbol;
  return nullptr;
}

Symbol &Scope::declare(std::string_view name, Space space) {
  Symbol &symbol = symbols[Key(space, name)];
  symbol.scope = this;
  return symbol;
}

const Symbol *Scope::findWithoutHost(const Key &key) const {
  if (const auto own = symbols.find(key); own != symbols.end())
    return &own->second;
  for (const Use &use : uses) {
    const auto renamed = use.renames.find(key.second);
    const auto isRenamedAway = [&](const auto &rename) { return rename.second == key.second; };
    if (renamed == use.renames.end() &&
        (use.only || std::ranges::any_of(use.renames, isRenamedAway)))
      continue;
    if (const Scope *module = use.module())
      if (const Symbol *symbol = module->exported(
              renamed == use.renames.end() ? key : Key(key.first, renamed->second)))
        return symbol;
  }
  return nullptr;
}

/// Remembered, because the ways through modules that use each other are exponentially many.
const Symbol *Scope::exported(const Key &key) const {
  const auto [entry, isNew] = exports.try_emplace(key, nullptr);
  const auto access = isPublic.find(key.second);
  if (isNew && (access == isPublic.end() ? publicByDefault : access->second))
    entry->second = findWithoutHost(key);
  return entry->second;
}

} // namespace pragmeter::fortran
