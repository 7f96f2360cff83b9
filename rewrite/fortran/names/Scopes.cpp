#include "rewrite/fortran/names/Scopes.h"

#include "rewrite/fortran/names/Expressions.h"
#include "rewrite/fortran/names/ModuleFiles.h"
#include "rewrite/fortran/parse/Declarations.h"
#include "rewrite/fortran/parse/Keywords.h"
#include "rewrite/source/Code.h"

#include <filesystem>

namespace pragmeter::fortran {
namespace {

/// `a => b` as a and b, and `a` as a and a.
std::pair<std::string_view, std::string_view> sidesOf(std::string_view item) {
  const size_t arrow = item.find("=>");
  return {item.substr(0, arrow), arrow == item.npos ? item : item.substr(arrow + 2)};
}

std::string_view afterColons(std::string_view code) {
  const size_t colons = code.find("::");
  return colons == code.npos ? code : code.substr(colons + 2);
}

} // namespace

class Scopes::Builder {
public:
  explicit Builder(Scopes &scopes) : scopes(scopes), open{{&scopes.all.front()}} {}

  void read(const Statement &statement) {
    const std::string code = squeezed(statement.code);
    const Scope *around = &scope();
    if (statement.role == Role::Module)
      startModule(code, lower(statement.name));
    else if (statement.role == Role::Procedure)
      startProcedure(code, lower(statement.name), statement.number);
    else if (statement.role == Role::Open)
      startConstruct(code, statement.opens);
    else if (statement.role == Role::Middle)
      guard(code);
    else if (statement.role == Role::UnitEnd ||
             (statement.role == Role::Close && !statement.endsLoop))
      end();
    else if (statement.role == Role::Declaration)
      declaration(code);
    if (statement.number)
      scopes.byNumber[statement.number] = statement.isUnit() ? &scope() : around;
  }

private:
  enum class Part { Other, Interface, Type };
  struct Level {
    Scope *scope;
    Part part = Part::Other;
    /// An interface's generic name, a function's result, or what SELECT TYPE or RANK selects.
    std::string name{};
    Symbol *procedure = nullptr;
  };

  Scope &scope() { return *open.back().scope; }

  Scope &start(const Scope *host, Part part = Part::Other) {
    open.push_back({&scopes.all.emplace_back(), part});
    scope().host = host;
    return scope();
  }

  void end() {
    if (const Level &level = open.back(); level.procedure && !level.name.empty())
      level.procedure->extents = scope().declare(level.name).extents;
    if (open.size() > 1)
      open.pop_back();
  }

  void startModule(std::string_view code, const std::string &name) {
    const std::string parent(consume(code, "submodule") ? consumeGroup(code).value_or("") : "");
    start(parent.empty() ? nullptr : scopes.module(replaced(parent, ':', "@"), true));
    scopes.modules[parent.empty() ? name : parent.substr(0, parent.find(':')) + '@' + name] =
        &scope();
  }

  void startProcedure(std::string_view code, std::string_view name, size_t number) {
    Scope &around = scope();
    const bool isOutermost = open.size() == 1;
    // MODULE PROCEDURE repeats nothing of its interface.
    const Symbol *declared = code.starts_with("moduleprocedure") ? around.find(name) : nullptr;
    const Scope *interface = declared ? declared->body : nullptr;
    Scope &body = start(&around);
    body.header = number;
    if (interface) {
      body.symbols = interface->symbols;
      body.pure = interface->pure;
      body.elemental = interface->elemental;
    } else if (const std::optional<Header> header = readHeader(code)) {
      body.pure = header->pure;
      body.elemental = header->elemental;
      for (const std::string_view argument : header->arguments)
        body.declare(argument);
      if (open.back().name = header->result; !header->result.empty())
        body.declare(header->result).derivedType = header->derivedType;
    }
    if (!isOutermost) {
      open.back().procedure = &around.declare(name);
      open.back().procedure->body = &body;
    }
  }

  void startConstruct(std::string_view code, Opens opens) {
    const Scope &around = scope();
    start(&around);
    code.remove_prefix(std::min(code.find('('), code.size()));
    if (opens != Opens::Association && opens != Opens::Selection)
      return;
    for (const std::string_view item : itemsOf(consumeGroup(code).value_or("")))
      if (const auto [name, selector] = sidesOf(item); isName(name)) {
        open.back().name = name;
        scope().declare(name) = symbolFor(around, selector);
      }
  }

  void guard(std::string_view code) {
    const std::string_view keyword =
        consumeAny(code, {"typeis(", "classis(", "classdefault", "rank"});
    const Symbol *selected = keyword.empty() ? nullptr : scope().find(open.back().name);
    if (!selected)
      return;
    Scope &block = scopes.all.emplace_back();
    block.host = scope().host;
    open.back().scope = &block;
    Symbol &symbol = block.declare(open.back().name);
    symbol.extents = selected->extents;
    if (keyword == "rank") {
      constexpr int64_t highestRank = 15;
      const auto rank = valueOf(block, consumeGroup(code).value_or(""));
      symbol.extents.assign(std::clamp<int64_t>(rank.value_or(0), 0, highestRank), Extent());
      symbol.derivedType = selected->derivedType;
    } else {
      symbol.derivedType = keyword == "classdefault" ? "*" : consumeName(code);
    }
  }

  void declaration(std::string_view code) {
    if (endsUnit(code) || endsDefinition(code)) {
      end();
    } else if (open.back().part == Part::Interface) {
      specific(code);
    } else if (const auto generic = readInterfaceHeader(code)) {
      open.push_back({&scope(), Part::Interface, std::string(*generic)});
    } else if (const auto header = readTypeHeader(code)) {
      startType(*header);
    } else if (consume(code, "use")) {
      use(code);
    } else if (const auto access = consumeAny(code, {"public", "private"}); !access.empty()) {
      for (const std::string_view name : itemsOf(afterColons(code)))
        scope().isPublic[std::string(name)] = access == "public";
      scope().publicByDefault &= !code.empty() || access == "public";
    } else if (startsWithAny(code, {"procedure", "generic"})) {
      procedures(code);
    } else {
      for (const Variable &variable : variablesIn(code))
        declare(variable);
    }
  }

  /// The scope in which a declaration's own names are looked up: a component's is around its type.
  Scope &enclosing() {
    return *std::find_if(open.rbegin(), open.rend(), [](const Level &level) {
              return level.part != Part::Type;
            })->scope;
  }

  void declare(const Variable &variable) {
    Symbol &symbol = scope().declare(variable.name);
    symbol.scope = &enclosing();
    if (variable.array)
      symbol.extents = extentsOf(enclosing(), variable.bounds);
    if (!variable.derivedType.empty())
      symbol.derivedType = variable.derivedType;
    if (!variable.value.empty())
      symbol.value = valueOf(enclosing(), variable.value);
    if (variable.isPublic)
      scope().isPublic[variable.name] = *variable.isPublic;
  }

  void specific(std::string_view code) {
    std::vector<std::string_view> names;
    const std::optional<Header> header = readHeader(code);
    if (header)
      names = {header->name};
    else if (!consumeAny(code, {"moduleprocedure", "procedure"}).empty())
      names = itemsOf(afterColons(code));
    if (isName(open.back().name))
      for (const std::string_view name : names)
        scope().declare(open.back().name).specifics.emplace_back(name);
    if (header)
      startProcedure(code, header->name, 0);
  }

  void startType(const TypeHeader &header) {
    Scope &around = enclosing();
    const Symbol *parent = around.find(header.parent, Scope::Space::Types);
    Scope &type = start(parent && !header.parent.empty() ? parent->body : nullptr, Part::Type);
    around.declare(header.name, Scope::Space::Types).body = &type;
    for (const std::string_view attribute : header.attributes)
      if (isOneOf(attribute, {"public", "private"}))
        around.isPublic[std::string(header.name)] = attribute == "public";
    if (!header.parent.empty())
      declare({.name = std::string(header.parent), .derivedType = std::string(header.parent)});
  }

  void procedures(std::string_view code) {
    if (consume(code, "generic")) {
      const auto [name, specifics] = sidesOf(afterColons(code));
      for (const std::string_view each : itemsOf(specifics))
        scope().declare(name).specifics.emplace_back(each);
      return;
    }
    consume(code, "procedure");
    const std::optional<std::string_view> interface = consumeGroup(code);
    for (const std::string_view item : itemsOf(afterColons(code))) {
      const auto [name, target] = sidesOf(item);
      Symbol &symbol = scope().declare(name);
      symbol.scope = &enclosing();
      symbol.specifics.emplace_back(interface.value_or(target));
    }
  }

  void use(std::string_view code) {
    code = afterColons(code);
    Use use{
        [&scopes = scopes, name = std::string(consumeName(code))] { return scopes.module(name); }};
    consume(code, ",");
    use.only = consume(code, "only:");
    for (const std::string_view item : itemsOf(code))
      use.renames.emplace(sidesOf(item));
    scope().uses.push_back(std::move(use));
  }

  Scopes &scopes;
  std::vector<Level> open;
};

void Scopes::read(const Outline &outline, const Dialect &dialect, const std::string &file) {
  // In the compiler's order, since an old module file may lie in a later directory.
  const std::string beside = std::filesystem::path(file).parent_path();
  directories = {""};
  if (dialect.compiler != Compiler::Flang)
    directories.push_back(beside);
  directories.insert(directories.end(), dialect.includeDirectories.begin(),
                     dialect.includeDirectories.end());
  directories.push_back(beside);
  Builder builder(*this);
  for (const Statement &statement : outline)
    builder.read(statement);
}

const Scope &Scopes::of(const Statement &statement) const {
  const auto found = byNumber.find(statement.number);
  return found == byNumber.end() ? all.front() : *found->second;
}

const Scope *Scopes::module(const std::string &name, bool isParent) {
  const auto [entry, isNew] = modules.try_emplace(name, nullptr);
  if (isNew)
    entry->second = readModuleFile(name, isParent);
  return entry->second;
}

const Scope *Scopes::readModuleFile(const std::string &name, bool isParent) {
  const std::string text = findModuleFile(name, isParent, directories);
  if (text.starts_with("GFORTRAN"))
    return &readGfortranModule(text, all);
  // Flang's is Fortran.
  Outline outline = outlineOf(splitStatements(splitLines(text, name), Dialect()));
  if (describeByKeywords(outline))
    for (Builder builder(*this); const Statement &statement : outline)
      builder.read(statement);
  return modules.at(name);
}

} // namespace pragmeter::fortran
