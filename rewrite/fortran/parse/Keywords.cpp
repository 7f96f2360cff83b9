#include "rewrite/fortran/parse/Keywords.h"

#include "rewrite/fortran/parse/Declarations.h"
#include "rewrite/source/Code.h"

namespace pragmeter::fortran {
namespace {

bool isDeclaration(std::string_view code) {
  return startsWithAny(
      code, {"allocatable", "asynchronous", "automatic", "bind(",       "byte",       "character",
             "class(",      "codimension",  "common",    "complex",     "contiguous", "dimension",
             "double",      "endenum",      "enum",      "equivalence", "external",   "generic",
             "implicit",    "import",       "include",   "integer",     "intent",     "intrinsic",
             "logical",     "optional",     "parameter", "pointer",     "private",    "procedure",
             "protected",   "public",       "real",      "record",      "save",       "static",
             "target",      "type(",        "unsigned",  "use",         "value",      "volatile"});
}

/// One statement, which is known to start no unit and no definition.
class Reader {
public:
  explicit Reader(Statement &statement) : out(statement), code(squeezed(statement.code)) {
    for (size_t at = 0; at < out.code.size(); ++at)
      if (!isBlank(out.code[at]))
        places.push_back(at);
  }

  /// A stretch of `code` as the user wrote it.
  std::string spell(std::string_view part) const {
    if (part.empty())
      return "";
    const size_t first = part.data() - code.data();
    return out.text.substr(places[first], places[first + part.size() - 1] + 1 - places[first]);
  }

  bool isAssignment(std::string_view rest) const {
    // A blank ends a keyword of free form, as in `parameter n = 1`.
    if (const std::string name = spell(consumeName(rest));
        name.empty() || name.find(' ') != name.npos)
      return false;
    while (consumeGroup(rest) || consumeGroup(rest, '[') ||
           (!consumeAny(rest, {"%", "."}).empty() && !consumeName(rest).empty()))
      ;
    return rest.starts_with('=') && findOutside(rest, ",") == rest.npos;
  }

  /// In a unit's declarations, `f(x) = ...` may define a function.
  void describe(bool amongDeclarations) {
    std::string_view rest = code;
    if (isAssignment(rest)) {
      const std::string_view name = consumeName(rest);
      const auto arguments = consumeGroup(rest);
      if (!amongDeclarations || !arguments || !std::ranges::all_of(itemsOf(*arguments), isName) ||
          !rest.starts_with('=') || rest.starts_with("=>"))
        return describeAction(code);
      out.role = Role::FunctionLike;
      out.name = name;
    } else if (startsWithAny(rest, {"format(", "data", "namelist/"}) && !hasConstructName()) {
      out.role = Role::Inert;
    } else if (isDeclaration(rest) && !hasConstructName()) {
      describeDeclaration(out);
    } else if (!construct()) {
      describeAction(code);
      if (out.unread && amongDeclarations)
        out.role = Role::FunctionLike;
    }
  }

  bool hasConstructName() const {
    std::string_view rest = code;
    return !consumeName(rest).empty() && rest.starts_with(':') && !rest.starts_with("::");
  }

  Statement &out;
  const std::string code;

private:
  bool construct() {
    std::string_view rest = code;
    if (hasConstructName()) {
      out.name = consumeName(rest);
      rest.remove_prefix(1);
    }
    if (consume(rest, "entry")) {
      out.role = Role::Entry;
      out.name = spell(consumeName(rest));
    } else if (consume(rest, "do")) {
      loop(rest);
    } else if (startsWithAny(rest, {"else", "case", "rank(", "rankdefault", "typeis(", "classis(",
                                    "classdefault"})) {
      out.role = Role::Middle;
    } else if (startsWithAny(rest, {"enddo", "endif", "endselect", "endblock", "endwhere",
                                    "endforall", "endassociate", "endcritical", "endteam"})) {
      out.role = Role::Close;
      out.endsLoop = rest.starts_with("enddo");
    } else {
      return opening(rest);
    }
    return true;
  }

  bool opening(std::string_view rest) {
    const std::string_view keyword = consumeName(rest);
    consumeGroup(rest);
    if (rest != (keyword == "if" ? "then" : ""))
      return false;
    if (keyword == "block")
      out.opens = Opens::Block;
    else if (keyword == "associate")
      out.opens = Opens::Association;
    else if (isOneOf(keyword, {"selectcase", "selecttype", "selectrank"}))
      out.opens = Opens::Selection;
    else if (isOneOf(keyword, {"where", "forall"}))
      out.opens = Opens::ArrayAssignments;
    else if (!isOneOf(keyword, {"if", "critical", "changeteam"}))
      return false;
    out.role = Role::Open;
    return true;
  }

  void addRange(std::string_view control, char separator) {
    const std::string variable(consumeName(control));
    std::vector<std::string_view> bounds = itemsOf(control.substr(1), separator);
    bounds.resize(3);
    out.loop.ranges.push_back({variable, spell(bounds[0]), spell(bounds[1]), spell(bounds[2])});
  }

  static bool isControl(std::string_view item) {
    return !consumeName(item).empty() && item.starts_with('=') && !item.starts_with("==");
  }

  void loop(std::string_view rest) {
    out.role = Role::Do;
    out.loop.endLabel = consumeNumber(rest).value_or(0);
    consume(rest, ",");
    if (isControl(rest))
      return addRange(rest, ',');
    out.loop.concurrent = consume(rest, "concurrent");
    std::string_view header = out.loop.concurrent ? consumeGroup(rest).value_or("") : "";
    if (const size_t colon = findOutside(header, ":=");
        colon != header.npos && header[colon] == ':') {
      out.loop.indexType = spell(header.substr(0, colon));
      header.remove_prefix(std::min(colon + 2, header.size()));
    }
    for (const std::string_view item : itemsOf(header))
      if (isControl(item))
        addRange(item, ':');
      else
        out.loop.mask = spell(item);
  }

  /// The labels in `list` that follow one of `marks`.
  void jumpTo(Jump jump, std::string_view list,
              std::initializer_list<std::string_view> marks = {""}) {
    for (std::string_view item : itemsOf(list))
      if (std::ranges::any_of(marks, [&](auto mark) { return consume(item, mark); }))
        if (const std::optional<Label> label = consumeNumber(item)) {
          out.jump = jump;
          out.targets.push_back(*label);
        }
  }

  void goTo(std::string_view rest) {
    if (const std::optional<std::string_view> labels = consumeGroup(rest))
      return jumpTo(Jump::ComputedGoto, *labels);
    out.name = consumeName(rest);
    if (out.name.empty())
      return jumpTo(Jump::Goto, rest);
    out.jump = Jump::AssignedGoto;
    consume(rest, ",");
    jumpTo(Jump::AssignedGoto, consumeGroup(rest).value_or(""));
  }

  void call(std::string_view rest) {
    for (size_t open = 0; (open = rest.find('(')) != rest.npos && rest.ends_with(')');) {
      rest.remove_prefix(open);
      const std::optional<std::string_view> arguments = consumeGroup(rest);
      if (!arguments || rest.empty())
        return jumpTo(Jump::AlternateReturn, arguments.value_or(""), {"*", "&"});
    }
  }

  void describeAction(std::string_view rest) {
    out.role = Role::Action;
    if (isAssignment(rest)) {
      const std::string_view name = consumeName(rest);
      out.assigns = rest.starts_with('=') && !rest.starts_with("=>");
      out.name = out.assigns ? name : "";
    } else if (consume(rest, "if") && consumeGroup(rest) && !rest.empty()) {
      if (isDigit(rest.front()))
        return jumpTo(Jump::ArithmeticIf, rest);
      out.action = places[rest.data() - code.data()];
      describeAction(rest);
    } else if (consume(rest, "return")) {
      out.jump = Jump::Return;
    } else if (startsWithAny(rest, {"stop", "errorstop"})) {
      out.jump = Jump::Stop;
    } else if (const std::string_view word = consumeAny(rest, {"exit", "cycle"}); !word.empty()) {
      out.jump = word == "exit" ? Jump::Exit : Jump::Cycle;
      out.name = rest;
    } else if (consume(rest, "goto")) {
      goTo(rest);
    } else if (consume(rest, "assign")) {
      jumpTo(Jump::Assign, rest);
      out.name = rest.substr(std::min(rest.find('o') + 1, rest.size()));
    } else if (consume(rest, "call")) {
      call(rest);
    } else if (!consumeAny(rest, {"read", "write", "open", "close", "inquire", "wait", "backspace",
                                  "endfile", "rewind", "flush"})
                    .empty()) {
      jumpTo(Jump::Transfer, consumeGroup(rest).value_or(""), {"err=", "end=", "eor="});
    } else {
      out.unread =
          !startsWithAny(rest, {"allocate(", "continue", "deallocate(", "event", "failimage",
                                "forall(", "formteam(", "lock(", "notifywait", "nullify(", "pause",
                                "print", "sync", "type", "unlock(", "where("});
    }
  }

  std::vector<size_t> places; ///< Of each character of `code` in the statement's text.
};

/// With no END TYPE, `type name` is DEC's PRINT.
bool endsAsType(std::span<const Statement> below) {
  for (const Statement &statement : below) {
    const std::string code = squeezed(statement.code);
    if (endsDefinition(code))
      return !code.starts_with("endinterface");
    if (endsUnit(code) || (code.starts_with("type") && readTypeHeader(code)))
      break;
  }
  return false;
}

/// Follows units and definitions, which decide what some keywords mean.
class Walker {
public:
  void describe(Statement &statement, std::span<const Statement> below) {
    Reader reader(statement);
    const std::string_view code = reader.code;
    const bool hasKeyword = !reader.isAssignment(code) && !reader.hasConstructName();
    if (hasKeyword && startsUnit(reader))
      return;
    if (open.empty())
      open.push_back({Part::Declarations});
    if (hasKeyword && followsDefinitions(statement, code, below))
      return;
    if (open.back().hidden)
      return;
    reader.describe(open.back().part == Part::Declarations);
    open.back().blocks += statement.opens == Opens::Block;
    open.back().blocks -= statement.role == Role::Close && code.starts_with("endblock");
    if (statement.role == Role::Action || statement.role == Role::Do ||
        statement.role == Role::Open)
      open.back().part = Part::Body;
  }

  bool isComplete() const { return open.empty(); }

private:
  enum class Part { Declarations, Body, Contained, Interface, Type };
  struct Level {
    Part part;
    bool hidden = false; ///< It describes a type or other procedures, not the unit it stands in.
    int blocks = 0;
  };

  bool startsUnit(const Reader &reader) {
    Statement &statement = reader.out;
    std::string_view rest = reader.code;
    if (open.empty()) {
      const std::string_view keyword =
          consumeAny(rest, {"program", "module", "submodule", "blockdata"});
      consumeGroup(rest);
      if (!keyword.empty())
        return start(statement, keyword == "program" ? Role::Procedure : Role::Module,
                     keyword == "blockdata" ? "" : reader.spell(rest));
    } else if (open.back().part == Part::Contained) {
      if (consume(rest, "moduleprocedure"))
        return start(statement, Role::Procedure, reader.spell(rest));
    } else if (open.back().part != Part::Interface) {
      return false;
    }
    const std::optional<Header> header = readHeader(rest);
    if (!header)
      return false;
    statement.recursive = header->recursive;
    return start(statement, Role::Procedure, reader.spell(header->name));
  }

  bool start(Statement &statement, Role role, std::string name) {
    const bool hidden = !open.empty() && open.back().hidden;
    if (!hidden) {
      statement.role = role;
      statement.name = std::move(name);
    }
    open.push_back({Part::Declarations, hidden});
    return true;
  }

  bool followsDefinitions(Statement &statement, std::string_view code,
                          std::span<const Statement> below) {
    Level &level = open.back();
    if (endsUnit(code) && !(level.blocks && code.starts_with("endblock"))) {
      statement.role = level.hidden ? Role::Declaration : Role::UnitEnd;
      open.pop_back();
    } else if (endsDefinition(code) && level.hidden) {
      open.pop_back();
    } else if (code == "contains" && !level.hidden) {
      statement.role = Role::Contains;
      level.part = Part::Contained;
    } else if (readInterfaceHeader(code)) {
      open.push_back({Part::Interface, true});
    } else if (readTypeHeader(code) && endsAsType(below)) {
      open.push_back({Part::Type, true});
    } else {
      return false;
    }
    return true;
  }

  std::vector<Level> open;
};

} // namespace

bool describeByKeywords(Outline &outline) {
  Walker walker;
  for (size_t i = 0; i < outline.size(); ++i)
    walker.describe(outline[i], std::span(outline).subspan(i + 1));
  return walker.isComplete();
}

} // namespace pragmeter::fortran
