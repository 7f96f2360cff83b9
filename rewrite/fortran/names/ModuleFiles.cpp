#include "rewrite/fortran/names/ModuleFiles.h"

#include "rewrite/source/Text.h"

#include <array>
#include <charconv>
#include <filesystem>
#include <zlib.h>

namespace pragmeter::fortran {
namespace {

/// gfortran's are compressed. zlib passes other files through.
std::string readCompressed(const std::filesystem::path &path) {
  std::string text;
  if (gzFile file = gzopen(path.c_str(), "rb")) {
    std::array<char, BUFSIZ> block{};
    for (int size = 0; (size = gzread(file, block.data(), block.size())) > 0;)
      text.append(block.data(), size);
    gzclose(file);
  }
  return text;
}

/// gfortran writes nested lists. What is missing from one reads as empty.
struct Node {
  std::string_view atom;
  std::vector<Node> items;

  const Node &operator[](size_t index) const {
    static const Node none;
    return index < items.size() ? items[index] : none;
  }
  bool has(std::string_view word) const { return std::ranges::count(items, word, &Node::atom); }
};

Node readLists(std::string_view text) {
  std::vector<Node> open(1);
  for (size_t at = text.find('\n'); at < text.size();) {
    size_t end = at + 1;
    if (text[at] == '(') {
      open.emplace_back();
    } else if (text[at] == ')' && open.size() > 1) {
      Node list = std::move(open.back());
      open.pop_back();
      open.back().items.push_back(std::move(list));
    } else if (text[at] == '\'') {
      for (end = at; end < text.size() && text[end] == '\'';)
        end = std::min(text.find('\'', end + 1), text.size()) + 1;
      open.back().items.push_back({text.substr(at + 1, end - at - 2), {}});
    } else if (text[at] > ' ') {
      end = text.find_first_of(" ()\n", at + 1);
      open.back().items.push_back({text.substr(at, end - at), {}});
    }
    at = end;
  }
  return std::move(open.front());
}

std::optional<int64_t> integerIn(const Node &expression) {
  const std::string_view digits = expression[3].atom;
  int64_t value = 0;
  if (expression[0].atom != "CONSTANT" || expression[1][0].atom != "INTEGER" ||
      std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc())
    return std::nullopt;
  return value;
}

/// (RANK CORANK KIND LOWER UPPER LOWER UPPER ...)
std::vector<Extent> extentsIn(const Node &bounds) {
  std::string_view digits = bounds[0].atom;
  std::vector<Extent> extents(
      std::min<size_t>(consumeNumber(digits).value_or(0), bounds.items.size()));
  for (size_t i = 0; i < extents.size(); ++i)
    if (const auto lower = integerIn(bounds[3 + 2 * i]), upper = integerIn(bounds[4 + 2 * i]);
        lower && upper)
      extents[i] = extentBetween(*lower, *upper);
  return extents;
}

/// Symbols refer to each other by number, so those are their names in `numbered`.
class ModuleReader {
public:
  ModuleReader(std::string_view text, std::deque<Scope> &scopes)
      : file(readLists(text)), scopes(scopes), numbered(scopes.emplace_back()) {}

  const Scope &read() {
    // Each is NUMBER NAME MODULE LABEL NAMESPACE (DESCRIPTION).
    const Node &symbols = file[file.items.size() - 2];
    for (size_t i = 0; i < symbols.items.size(); i += 6)
      descriptions[symbols[i].atom] = &symbols[i + 5];
    for (const auto &[number, description] : descriptions)
      if ((*description)[0][0].atom == "DERIVED")
        numbered.declare(number, Scope::Space::Types).body = types[number] = &scopes.emplace_back();
    for (const auto &[number, description] : descriptions)
      describe(number, *description);

    // Each is NAME AMBIGUOUS NUMBER.
    Scope &module = scopes.emplace_back();
    const Node &names = file[file.items.size() - 1];
    for (size_t i = 0; i < names.items.size(); i += 3)
      for (const auto space : {Scope::Space::Entities, Scope::Space::Types})
        if (const Symbol *symbol = numbered.find(names[i + 2].atom, space))
          module.declare(lower(names[i].atom), space) = *symbol;
    for (const Node &generic : file[2].items) {
      Symbol &symbol = module.declare(generic[0].atom);
      symbol.scope = &numbered;
      for (size_t i = 2; i < generic.items.size(); ++i)
        symbol.specifics.emplace_back(generic[i].atom);
    }
    return module;
  }

private:
  /// (ATTRIBUTES COMPONENTS [ACCESS] TYPE 0 0 ARGUMENTS [VALUE] BOUNDS RESULT BINDINGS ...)
  void describe(std::string_view number, const Node &description) {
    const Node &attributes = description[0];
    const std::string_view flavour = attributes[0].atom;
    const size_t type = description[1].items.empty() ? 2 : 3;
    const size_t bounds = type + 4 + (flavour == "PARAMETER");
    if (flavour == "DERIVED")
      return describeType(*types.at(number), description, description[bounds + 2][1]);
    if (!isOneOf(flavour, {"VARIABLE", "PARAMETER", "PROCEDURE"}) || attributes.has("INTRINSIC"))
      return;
    Symbol &symbol = numbered.declare(number);
    describeData(symbol, description[type], description[bounds]);
    if (flavour == "PARAMETER")
      symbol.value = integerIn(description[bounds - 1]);
    if (flavour == "PROCEDURE" && !attributes.has("GENERIC")) {
      Scope &body = scopes.emplace_back();
      body.pure = attributes.has("PURE");
      body.elemental = attributes.has("ELEMENTAL");
      symbol.body = &body;
    }
  }

  void describeData(Symbol &symbol, const Node &type, const Node &bounds) {
    symbol.scope = &numbered;
    symbol.extents = extentsIn(bounds);
    if (type[0].atom == "DERIVED")
      symbol.derivedType = type[1].atom;
    // A CLASS is wrapped in a type whose first component is the data.
    if (const auto wrapper = descriptions.find(type[1].atom);
        type[0].atom == "CLASS" && wrapper != descriptions.end()) {
      const Node &data = (*wrapper->second)[1][0];
      symbol.derivedType = data[2][1].atom;
      symbol.extents = extentsIn(data[3]);
    }
  }

  void describeType(Scope &type, const Node &description, const Node &bindings) {
    // Each is (NUMBER NAME TYPE BOUNDS ...). In an extension, the parent is the first.
    const Node &components = description[1];
    for (const Node &component : components.items)
      describeData(type.declare(component[1].atom), component[2], component[3]);
    if (const auto parent = types.find(components[0][2][1].atom);
        description[0][6].atom != "0" && parent != types.end() && parent->second != &type)
      type.host = parent->second;
    // Each is (NAME (... NUMBER)), or if it is generic (NAME (... (0 NAME 0 NAME ...))).
    for (const Node &binding : bindings.items) {
      Symbol &symbol = type.declare(binding[0].atom);
      const Node &target = binding[1][binding[1].items.size() - 1];
      for (size_t i = 1; i < target.items.size(); i += 2)
        symbol.specifics.emplace_back(target[i].atom);
      if (target.items.empty()) {
        symbol.scope = &numbered;
        symbol.specifics.emplace_back(target.atom);
      }
    }
  }

  const Node file;
  std::deque<Scope> &scopes;
  Scope &numbered;
  std::map<std::string_view, const Node *> descriptions;
  std::map<std::string_view, Scope *> types;
};

} // namespace

std::string findModuleFile(const std::string &name, bool isParent,
                           const std::vector<std::string> &directories) {
  for (const std::string &file :
       {isParent ? name + ".smod" : name + ".mod", replaced(name, '@', "-") + ".mod"})
    for (const std::filesystem::path directory : directories)
      if (std::string text = readCompressed(directory / file); !text.empty())
        return text;
  return "";
}

const Scope &readGfortranModule(std::string_view text, std::deque<Scope> &scopes) {
  return ModuleReader(text, scopes).read();
}

} // namespace pragmeter::fortran
