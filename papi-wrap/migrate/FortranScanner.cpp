// Tells which Fortran statements open and close blocks, and where they may jump.
#include "papi-wrap/migrate/FortranLines.h"
#include "papi-wrap/migrate/Outline.h"

#include <algorithm>

namespace pragmeter::migrate {
namespace {

using Opens = Item::Opens;
using Role = Item::Role;

/// Keywords may be written apart or together: END DO, ENDDO.
std::string squeezed(Tokens tokens) {
  std::string text;
  for (const Token &token : tokens)
    text += token.kind == Token::Kind::String ? "''" : token.text;
  return text;
}

size_t findOutsideParentheses(Tokens tokens, std::string_view sign, size_t from = 0) {
  while (from < tokens.size() && tokens[from].text != sign)
    from = tokens[from].text == "(" ? afterParentheses(tokens, from) : from + 1;
  return from;
}

std::string labelAt(std::string_view text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  return std::string(digits.substr(std::min(digits.find_first_not_of('0'), digits.size())));
}

/// Every run of digits, to be safe: GOTO, ERR=, arithmetic IF and alternate returns all jump.
void addPossibleJumps(Item &item, std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  for (size_t at = text.find_first_of(digits); at != text.npos;
       at = text.find_first_of(digits, text.find_first_not_of(digits, at)))
    item.jumpsTo.push_back(labelAt(text.substr(at)));
}

bool declaresProcedure(Tokens tokens) {
  for (size_t i = 0; i < tokens.size();
       i = tokens[i].text == "(" ? afterParentheses(tokens, i) : i + 1)
    if (startsWith(tokens.subspan(i), {"subroutine", "<word>"}) ||
        startsWith(tokens.subspan(i), {"function", "<word>", "("}))
      return true;
  return false;
}

void classifyParallelDirective(Item &item) {
  Tokens words = item.tokens;
  words = words.first(std::ranges::find(words, "(", &Token::text) - words.begin());
  std::string name = squeezed(words);
  bool ends = name.starts_with("end");
  name.erase(0, ends ? 3 : 0);
  // These have an optional end, and hold one loop or a few assignments.
  bool holdsNext = hasAny(words, {"do", "enddo", "paralleldo", "simd", "loop", "distribute",
                                  "taskloop", "atomic", "endatomic"}) &&
                   !name.starts_with("declare");
  bool holdsBlock =
      startsWithAny(name, {"parallel", "single", "master", "masked", "critical", "sections", "task",
                           "workshare", "ordered", "target", "teams", "scope", "kernels", "serial",
                           "data", "host_data"}) &&
      !startsWithAny(name, {"taskwait", "taskyield", "targetupdate", "targetenter", "targetexit",
                            "ordereddepend", "ordereddoacross"});
  item.needsBeginAndEnd = !startsWithAny(name, {"parallel", "do", "simd"});
  if (holdsNext) {
    item.role = ends ? Role::Continuation : Role::Prefix;
  } else if (holdsBlock) {
    item.closes = ends;
    item.opens = ends ? Opens::Nothing : Opens::Block;
  } else if (name == "section") {
    item.closes = 1;
    item.opens = Opens::Block;
  } else {
    item.role = Role::Standalone;
  }
}

class Classifier {
public:
  void classify(Item &item) {
    if (startsWith(item.tokens, {"<number>"})) {
      item.labels.push_back(labelAt(item.tokens.front().text));
      item.tokens.erase(item.tokens.begin());
      item.standsAlone = false;
    }
    Tokens tokens = item.tokens;
    if (startsWith(tokens, {"<word>", ":"}))
      tokens = tokens.subspan(2);
    std::string text = squeezed(tokens);
    size_t equals = findOutsideParentheses(tokens, "=");
    bool assigns = equals < tokens.size() || findOutsideParentheses(tokens, "=>") < tokens.size();
    bool counts = findOutsideParentheses(tokens, ",", equals) < tokens.size();

    if (text.starts_with("do") && !text.starts_with("double") && !hasAny(tokens, {"::"}) &&
        (!assigns || counts))
      openLoop(item, labelAt(std::string_view(text).substr(2)));
    else if (!assigns)
      classifyKeyword(item, tokens, text);

    unsigned loopsEnded = 0;
    for (; !item.labels.empty() && !loopLabels.empty() && loopLabels.back() == item.labels[0];
         ++loopsEnded)
      loopLabels.pop_back();
    item.closes = std::max(item.closes, loopsEnded);
    if (text.starts_with("format(") && !assigns)
      item.labels.clear();
  }

private:
  void openLoop(Item &item, const std::string &label) {
    item.opens = Opens::Block;
    if (!label.empty()) {
      loopLabels.push_back(label);
      item.jumpsTo.push_back(label);
    }
  }

  void classifyKeyword(Item &item, Tokens tokens, const std::string &text) {
    bool endsAfterParentheses = tokens.size() > 1 && afterParentheses(tokens, 1) == tokens.size();
    if (text.starts_with("end") && !text.starts_with("endfile")) {
      item.closes = 1;
      interfaces -= text.starts_with("endinterface");
    } else if (startsWithAny(text, {"else", "case", "typeis(", "classis(", "classdefault", "rank(",
                                    "rankdefault"})) {
      item.closes = 1;
      item.opens = Opens::Block;
    } else if ((text.starts_with("if(") && text.ends_with(")then")) || text == "block" ||
               startsWithAny(text, {"select", "associate(", "critical", "changeteam("}) ||
               (startsWithAny(text, {"where(", "forall("}) && endsAfterParentheses)) {
      item.opens = Opens::Block;
    } else if (text.starts_with("moduleprocedure") && tokens[0].text == "module") {
      item.opens = interfaces > 0 ? Opens::Nothing : Opens::Procedure;
    } else if (declaresProcedure(tokens) || startsWithAny(text, {"program", "blockdata"})) {
      item.opens = Opens::Procedure;
    } else if (startsWithAny(text, {"interface", "abstractinterface"})) {
      item.opens = Opens::SharedScope;
      ++interfaces;
    } else if (startsWithAny(text, {"module", "submodule(", "enum,"}) ||
               (text.starts_with("type") && !text.starts_with("type("))) {
      item.opens = Opens::SharedScope;
    } else if (text.starts_with("entry")) {
      item.hazard = "an ENTRY";
    } else if (!hasAny(tokens, {"::"})) {
      addPossibleJumps(item, text);
    }
  }

  std::vector<std::string> loopLabels;
  int interfaces = 0;
};

} // namespace

std::vector<Item> scanFortran(const SourceFile &source, Comments &comments) {
  using Kind = FortranStatement::Kind;
  std::vector<Item> items;
  Classifier classifier;
  for (const FortranStatement &statement : joinFortranLines(source, comments)) {
    std::vector<Token> tokens = tokenise(statement.joined, true);
    if (tokens.empty())
      continue;
    Item &item = items.emplace_back();
    item.begin = tokens.front().begin;
    item.end = tokens.back().end;
    item.tokens = std::move(tokens);
    item.standsAlone = !statement.sharesLines && statement.kind != Kind::Conditional;
    if (statement.kind == Kind::Preprocessor)
      item.role = Role::Preprocessor;
    else if (statement.kind == Kind::Meter)
      item.role = Role::Standalone;
    else if (statement.kind == Kind::Parallel)
      classifyParallelDirective(item);
    else
      classifier.classify(item);
    item.needsBeginAndEnd |= statement.kind == Kind::Conditional;
  }
  return items;
}

} // namespace pragmeter::migrate
