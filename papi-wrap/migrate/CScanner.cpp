// Cuts C and C++ into items, at each ';' and brace.
#include "papi-wrap/migrate/Outline.h"

#include <algorithm>
#include <utility>

namespace pragmeter::migrate {
namespace {

bool holdsNoCode(std::string_view text) {
  size_t at = 0;
  Comments ignored;
  return isBlank(takeCLine(text, at, ignored).text);
}

void classifyDirective(Item &item) {
  item.role = Item::Role::Preprocessor;
  if (!item.isDirective({"pragma"}) || item.tokens.size() < 3)
    return;
  Tokens words = Tokens(item.tokens).subspan(2);
  bool standalone =
      isOneOf(words[0].text, {"once", "meter", "message"}) ||
      hasAny(words.first(std::min<size_t>(words.size(), 2)),
             {"barrier", "taskwait", "taskyield", "flush", "threadprivate", "diagnostic", "wait"});
  item.role = standalone ? Item::Role::Standalone : Item::Role::Prefix;
  item.needsBeginAndEnd = words.size() < 2 || words[0].text != "omp" ||
                          !isOneOf(words[1].text, {"parallel", "for", "simd"});
}

void findLabelsAndJumps(Item &item) {
  Tokens tokens = item.tokens;
  item.isCase = hasAny(tokens, {"case"});
  bool asmGoto = hasAny(tokens, {"asm", "__asm__"}) && hasAny(tokens, {"goto"});
  for (size_t i = 0; i < tokens.size(); ++i) {
    Tokens here = tokens.subspan(i);
    item.isCase |= startsWith(here, {"default", ":"});
    // Some of these are no labels, which is harmless, since nothing jumps to them.
    if (startsWith(here, {"<word>", ":"}))
      item.labels.push_back(here[0].text);
    if (asmGoto || (i > 0 && isOneOf(tokens[i - 1].text, {"goto", "&&"})))
      item.jumpsTo.push_back(here[0].text);
    if (startsWith(here, {"goto", "*"}))
      item.hazard = "a computed goto";
  }
  if (hasAny(tokens, {"co_await", "co_yield", "musttail"}))
    item.hazard = "a suspension or tail call";
}

bool looksLikeMacro(const Token &token) {
  return token.kind == Token::Kind::Word &&
         token.text.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

class Scanner {
public:
  explicit Scanner(const SourceFile &source) : source(source) {}

  std::vector<Item> scan(Comments &comments) && {
    for (size_t at = source.startOf(0); at < source.text.size();) {
      std::vector<Token> tokens = tokenise(takeCLine(source.text, at, comments), false);
      if (startsWith(tokens, {"#"}))
        addDirective(std::move(tokens));
      else
        for (Token &token : tokens)
          addToken(std::move(token));
    }
    if (!pending.empty())
      endStatement(Token(pending.back()));
    return std::move(items);
  }

private:
  struct Level {
    int parentheses = 0;
    bool inProcedure = false;
  };

  Item &addItem(std::vector<Token> tokens, size_t begin, size_t end) {
    Item &item = items.emplace_back();
    item.tokens = std::move(tokens);
    item.begin = begin;
    item.end = end;
    size_t first = source.lineOf(begin);
    size_t last = source.lineOf(end - 1);
    item.standsAlone = holdsNoCode(source.line(first).substr(0, begin - source.startOf(first))) &&
                       holdsNoCode(source.line(last).substr(end - source.startOf(last)));
    return item;
  }

  void addDirective(std::vector<Token> tokens) {
    interrupted = !pending.empty();
    size_t begin = tokens.front().begin;
    size_t end = tokens.back().end;
    classifyDirective(addItem(std::move(tokens), begin, end));
  }

  void addToken(Token token) {
    int &parentheses = levels.back().parentheses;
    parentheses = std::max(0, parentheses + (token.text == "(") - (token.text == ")"));
    if (token.text == "{" || token.text == "}" || (token.text == ";" && parentheses == 0))
      endStatement(token);
    else
      pending.push_back(std::move(token));
  }

  void endStatement(const Token &ending) {
    size_t begin = pending.empty() ? ending.begin : pending.front().begin;
    Item &item = addItem(std::exchange(pending, {}), begin, ending.end);
    item.standsAlone &= ending.text == ";" && !interrupted;
    findLabelsAndJumps(item);
    if (startsWith(item.tokens, {"else"}))
      item.role = Item::Role::Continuation;
    // A macro may stand for several statements.
    item.needsBeginAndEnd =
        std::exchange(interrupted, false) ||
        (item.tokens.empty() ? ending.text == ";" : looksLikeMacro(item.tokens[0]));
    if (ending.text == "{")
      open(item);
    if (ending.text == "}") {
      item.closes = 1;
      if (levels.size() > 1)
        levels.pop_back();
    }
  }

  void open(Item &item) {
    Tokens head = item.tokens;
    bool inProcedure = levels.back().inProcedure;
    if (!hasAny(head, {")"}) && hasAny(head, {"struct", "class", "union", "namespace", "extern"}))
      item.opens = Item::Opens::SharedScope;
    else if (!inProcedure)
      item.opens = Item::Opens::Procedure;
    else
      item.opens = hasAny(head, {"switch"}) ? Item::Opens::Switch : Item::Opens::Block;
    item.needsBeginAndEnd |=
        !head.empty() && !isOneOf(head[0].text, {"for", "while", "if", "else", "switch"});
    levels.push_back({0, inProcedure || item.opens == Item::Opens::Procedure});
  }

  const SourceFile &source;
  std::vector<Item> items;
  std::vector<Token> pending;
  bool interrupted = false; ///< A directive came in the middle of the pending statement.
  std::vector<Level> levels{1};
};

} // namespace

std::vector<Item> scanC(const SourceFile &source, Comments &comments) {
  return Scanner(source).scan(comments);
}

} // namespace pragmeter::migrate
