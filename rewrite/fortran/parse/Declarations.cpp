#include "rewrite/fortran/parse/Declarations.h"

#include "rewrite/source/Code.h"

namespace pragmeter::fortran {
namespace {

struct Type {
  std::string_view derived;
  bool plain = false;
};

std::optional<Type> consumeType(std::string_view &code) {
  std::string_view rest = code;
  Type type;
  if (consume(rest, "record/")) {
    type.derived = consumeName(rest);
    consume(rest, "/");
  } else if (!consumeAny(rest, {"type", "class"}).empty()) {
    std::string_view inside = consumeGroup(rest).value_or("");
    if (inside.empty())
      return std::nullopt;
    type.derived = inside == "*" ? inside : consumeName(inside);
  } else {
    const std::string_view keyword =
        consumeAny(rest, {"integer", "real", "doubleprecision", "doublecomplex", "complex",
                          "logical", "character", "byte", "unsigned"});
    if (keyword.empty())
      return std::nullopt;
    type.plain = keyword != "character";
    if (!consume(rest, "*") || !consumeNumber(rest))
      consumeGroup(rest);
  }
  code = rest;
  return type;
}

/// The names of COMMON blocks and old-style initial values become commas.
std::string withoutSlashes(std::string_view code) {
  std::string result;
  for (bool outside = true; const std::string_view part : itemsOf(code, '/')) {
    result += outside ? part : ",";
    outside = !outside;
  }
  return result;
}

void applyAttribute(std::string_view attribute, Variable &variable) {
  if (consume(attribute, "dimension"))
    variable.bounds = consumeGroup(attribute).value_or("");
  variable.plain &=
      !startsWithAny(attribute, {"allocatable", "pointer", "optional", "codimension"});
  variable.constant |= attribute == "parameter";
  if (isOneOf(attribute, {"public", "private"}))
    variable.isPublic = attribute == "public";
}

} // namespace

std::optional<Header> readHeader(std::string_view code) {
  Header header;
  bool impure = false;
  while (true) {
    const std::string_view prefix = consumeAny(
        code, {"pure", "simple", "impure", "elemental", "recursive", "non_recursive", "module"});
    header.pure |= isOneOf(prefix, {"pure", "simple", "elemental"});
    header.elemental |= prefix == "elemental";
    header.recursive |= prefix == "recursive";
    impure |= prefix == "impure";
    if (!prefix.empty())
      continue;
    const std::optional<Type> type = consumeType(code);
    if (!type)
      break;
    header.derivedType = type->derived;
  }
  header.pure &= !impure;
  const std::string_view keyword = consumeAny(code, {"function", "subroutine"});
  header.name = consumeName(code);
  if (consume(code, "*") && !consumeNumber(code))
    consumeGroup(code);
  const std::optional<std::string_view> arguments = consumeGroup(code);
  header.arguments = itemsOf(arguments.value_or(""));
  if (keyword.empty() || header.name.empty())
    return std::nullopt;
  if (keyword == "subroutine")
    return header;
  if (!arguments || !std::ranges::all_of(header.arguments, isName))
    return std::nullopt;
  header.result = header.name;
  while (!code.empty()) {
    const std::string_view suffix = consumeAny(code, {"result", "bind"});
    const std::optional<std::string_view> inside = consumeGroup(code);
    if (suffix.empty() || !inside)
      return std::nullopt;
    header.result = suffix == "result" ? *inside : header.result;
  }
  return header;
}

std::optional<TypeHeader> readTypeHeader(std::string_view code) {
  TypeHeader header;
  if (consume(code, "structure")) {
    header.name = consume(code, "/") ? consumeName(code) : "";
    return header;
  }
  if (!consume(code, "type") || code.starts_with("is("))
    return std::nullopt;
  if (const size_t colons = code.find("::"); colons != code.npos && !code.starts_with('(')) {
    header.attributes = itemsOf(code.substr(0, colons));
    code.remove_prefix(colons + 2);
  }
  for (std::string_view attribute : header.attributes)
    if (consume(attribute, "extends"))
      header.parent = consumeGroup(attribute).value_or("");
  header.name = consumeName(code);
  consumeGroup(code);
  return !header.name.empty() && code.empty() ? std::optional(header) : std::nullopt;
}

std::optional<std::string_view> readInterfaceHeader(std::string_view code) {
  consume(code, "abstract");
  return consume(code, "interface") ? std::optional(code) : std::nullopt;
}

bool endsUnit(std::string_view code) {
  return consume(code, "end") &&
         (code.empty() || startsWithAny(code, {"subroutine", "function", "program", "module",
                                               "submodule", "procedure", "blockdata"}));
}

bool endsDefinition(std::string_view code) {
  return startsWithAny(code, {"endtype", "endinterface", "endstructure"});
}

std::vector<Variable> variablesIn(std::string_view code) {
  Variable common;
  std::string entities;
  if (const std::optional<Type> type = consumeType(code)) {
    common.derivedType = type->derived;
    common.plain = type->plain;
  } else if (const std::string_view keyword = consumeAny(
                 code, {"common", "dimension", "allocatable", "target", "pointer", "optional",
                        "external", "parameter", "enumerator", "codimension"});
             keyword.empty()) {
    return {};
  } else {
    common.plain = keyword == "common";
    common.constant = keyword == "parameter";
  }
  if (const size_t colon = findOutside(code, ":"); colon != code.npos) {
    for (const std::string_view attribute : itemsOf(code.substr(0, colon)))
      applyAttribute(attribute, common);
    entities = code.substr(std::min(colon + 2, code.size()));
  } else {
    entities =
        common.constant ? std::string(consumeGroup(code).value_or(code)) : withoutSlashes(code);
  }

  std::vector<Variable> variables;
  for (std::string_view entity : itemsOf(entities)) {
    if (const auto cray = consumeGroup(entity); cray && !cray->empty())
      entity = itemsOf(*cray).back();
    Variable variable = common;
    variable.name = consumeName(entity);
    if (const std::optional<std::string_view> bounds = consumeGroup(entity))
      variable.bounds = *bounds;
    variable.array = !variable.bounds.empty();
    variable.plain &= !variable.array;
    if (variable.constant && consume(entity, "="))
      variable.value = entity;
    if (!variable.name.empty())
      variables.push_back(std::move(variable));
  }
  return variables;
}

void describeDeclaration(Statement &statement) {
  const std::string code = squeezed(statement.code);
  statement.variables = variablesIn(code);
  statement.savesAll = code == "save";
  statement.implicitNone = code.starts_with("implicitnone") && code != "implicitnone(external)";
  statement.usesModule = code.starts_with("use");
}

} // namespace pragmeter::fortran
