#include "rewrite/c/Placement.h"

#include "rewrite/c/Extents.h"

using namespace clang;

namespace pragmeter {
namespace {

class Placer {
public:
  Placer(Text &text, const Plans &plans, size_t number, size_t directive, const Dialect &dialect)
      : text(text), plans(plans), plan(plans.at(number)), dialect(dialect),
        code(plan, number, dialect), directive(directive) {}

  void place() {
    if (plan.site.isChosen())
      return plan.site.shape == Site::Shape::Body ? placeInBody(directive) : placeAround(directive);
    if (plan.site.pragma->automatic)
      return wrap(directive, opening());
    switch (plan.site.shape) {
    case Site::Shape::Body:
      return placeInBody(functionBody(text, directive, dialect.cplusplus));
    case Site::Shape::Statement:
    case Site::Shape::Expression:
      return placeAround(measuredStatement(text, directive));
    case Site::Shape::Run:
      return placeRun();
    case Site::Shape::Point:
      return placeAdd();
    }
  }

private:
  void wrap(size_t first, const std::string &front, const std::string &back = "") {
    text.openBefore(first, "{ " + front);
    text.closeAfter(afterStatement(text, first) - 1, back + "}");
  }

  std::string declarations(const Plan &owner, const Snippets &snippets) const {
    std::string all = snippets.declaration();
    for (const size_t number : owner.hoisted)
      all += " " + declarations(plans.at(number), Snippets(plans.at(number), number, dialect));
    return all;
  }

  std::string opening() const {
    return (plan.site.hoistTo ? "" : declarations(plan, code) + " ") +
           code.asDeclaration(code.start(), "started");
  }

  /// A label must mark a statement, which a declaration or a '}' is not.
  std::string afterLabel(size_t index) {
    while (index > 0 && text[index - 1].isAnnotation())
      --index;
    return index > 0 && text[index - 1].is(tok::colon) ? "; " : "";
  }

  std::string beforeNext(const std::string &statement, const char *role) {
    return plan.precedesDeclaration ? code.asDeclaration(statement, role) : statement;
  }

  void placeInBody(size_t open) {
    if (plan.wrapsTry)
      return placeAround(open - 1);
    // The user's own brace stays last, because warnings about a missing return point at it.
    const size_t close = text.afterGroup(open) - 1;
    // g++ returns a named object without a copy only from the outermost block.
    const bool needsOwnBlock = !dialect.cplusplus || text[open + 1].is(tok::kw___label__) ||
                               text.at(open + 1).isPragma("STDC") ||
                               text.at(open + 1).isPragma("clang");
    text.openAfter(open, opening() + (needsOwnBlock ? " {" : ""));
    if (needsOwnBlock)
      text.openBefore(close, "}");
    holdReturns(open, close);
  }

  void placeAround(size_t first) {
    wrap(first, opening(),
         (plan.reduces ? code.handOverIterations() + " " : "") + code.holdResults());
    guardExits(first, afterStatement(text, first));
    if (plan.loops)
      wrap(loopBody(text, first, plan.loops), code.countIteration());
    if (!plan.reduces)
      return;
    while (text[first].isAnnotation() && !text.at(first).isPragma("omp"))
      ++first;
    text.addClause(first, code.reductionClause());
  }

  void placeRun() {
    const size_t last = plan.end ? text.directives[*plan.end] : afterStatement(text, directive);
    std::string closing = "}";
    if (!plan.site.declares) {
      text.openBefore(directive, "{ " + opening());
      closing.insert(0, code.holdResults());
    } else {
      closing = beforeNext(code.holdResults() + code.stop(), "stopped");
      text.openBefore(directive, afterLabel(directive) + opening());
    }
    if (plan.end)
      text.openBefore(last, afterLabel(last) + closing);
    else
      text.closeAfter(last - 1, closing);
    guardExits(directive, last);
    if (plan.site.hoistTo && !plan.site.hoistWith)
      text.openAfter(text.enclosingBrace(directive, plan.site.hoistLevels),
                     declarations(plan, code));
  }

  void guardExits(size_t first, size_t last) {
    holdReturns(first, last);
    if (!plan.site.stopsAtExits)
      return;
    for (const size_t jump : jumpsOut(text, first, last, plan.exitLabels)) {
      text.leaveBefore(jump, "{ " + code.stop());
      text.closeAfter(afterStatement(text, jump) - 1, "}");
    }
  }

  void placeAdd() {
    if (plan.site.block)
      text.openBefore(directive, afterLabel(directive) + beforeNext(code.add(), "added"));
    else
      wrap(directive, code.add());
  }

  /// Lines are all that the AST and the text have in common, so a line with two is left alone.
  void holdReturns(size_t first, size_t last) {
    std::map<unsigned, std::vector<size_t>> byLine;
    for (size_t index = first; index < last; ++index)
      if (text[index].is(tok::kw_return) && plan.returnLines.contains(text.at(index).line))
        byLine[text.at(index).line].push_back(index);
    for (const auto &[line, returns] : byLine) {
      const size_t value = afterStatement(text, returns[0]) - 2;
      if (returns.size() > 1 || text.at(returns[0]).end == TextToken::inMacro ||
          text.at(value).end == TextToken::inMacro)
        continue;
      const auto [front, back] = code.aroundReturned();
      text.openAfter(returns[0], front);
      text.closeAfter(value, back);
    }
  }

  Text &text;
  const Plans &plans;
  const Plan &plan;
  const Dialect &dialect;
  const Snippets code;
  const size_t directive; ///< For an automatic site, its statement.
};

} // namespace

void linkHoisted(Plans &plans) {
  std::map<const Pragma *, Plan *> byPragma;
  for (auto &[number, plan] : plans)
    byPragma[plan.site.pragma] = &plan;
  for (const auto &[number, plan] : plans)
    if (const auto owner = byPragma.find(plan.site.hoistWith); owner != byPragma.end())
      owner->second->hoisted.push_back(number);
}

void place(Text &text, const Plans &plans, size_t number, Position position,
           const Dialect &dialect) {
  if (!position.last)
    return Placer(text, plans, number, position.first, dialect).place();
  const auto [front, back] = Snippets(plans.at(number), number, dialect).aroundLaunch();
  text.openBefore(position.first, front);
  text.closeAfter(*position.last, back);
}

} // namespace pragmeter
