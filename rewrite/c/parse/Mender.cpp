#include "rewrite/c/parse/Mender.h"

#include "rewrite/c/parse/Scanning.h"
#include "rewrite/c/parse/StandIns.h"
#include "sites/bind/Outline.h"
#include "sites/read/Neighbours.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Reads statements by recursive descent. Each is Clang's own, unless a part of it is new.
class Mender {
public:
  Mender(FunctionDecl &function, Parsed &parsed, const Pragmas &pragmas, size_t start)
      : function(function), context(function.getASTContext()), parsed(parsed), pragmas(pragmas),
        standIns(function), at(start) {}

  Mended run() {
    Stmt *own = function.getBody();
    if (own) {
      const Outline outline(own, pragmas);
      walk(own, [&](Stmt *node) {
        if (node == own || outline.isStatement(node))
          originals.try_emplace(node->getBeginLoc(), node);
        return true;
      });
    }
    const size_t start = at;
    Stmt *body = statement();
    const bool leavesUnseen = holds(start, at, [](const Token &token) {
      return token.isOneOf(tok::kw_co_await, tok::kw_co_yield, tok::kw_co_return) ||
             isWord(token, "musttail");
    });
    if (isCutShort || (leavesUnseen && (isDamaged || function.isInvalidDecl())))
      return {};
    return {isDamaged ? body : own, std::move(nested)};
  }

private:
  SourceLocation location(size_t index) { return parsed[index].getLocation(); }

  bool holds(size_t first, size_t end, llvm::function_ref<bool(const Token &)> test) {
    while (first < end && !test(parsed[first]))
      ++first;
    return first < end;
  }

  template <class T> T *original(size_t index) {
    return dyn_cast_or_null<T>(originals.lookup(location(index)));
  }

  /// A statement's node need not start at its first token.
  Stmt *originalIn(size_t first, size_t end) {
    for (; first < end; ++first)
      if (Stmt *found = original<Stmt>(first))
        return found;
    return nullptr;
  }

  /// Whether `own` will do, for a statement before which `renewals` was `before`.
  bool keeps(const Stmt *own, unsigned before) {
    isDamaged |= !own;
    renewals += !own;
    return renewals == before;
  }

  /// Jumps and their labels point at each other, so a mended body has none of Clang's.
  void renewJump(size_t index) {
    isDamaged |= !original<Stmt>(index);
    ++renewals;
  }

  LabelDecl *label(size_t index) {
    IdentifierInfo *word = parsed[index].getIdentifierInfo();
    LabelDecl *&known = labels[word];
    return known ? known : known = LabelDecl::Create(context, &function, location(index), word);
  }

  Stmt *statement() {
    const Token token = parsed[at];
    if (opensDirective(token))
      return construct();
    if (token.isAnnotation() || (token.is(tok::l_square) && parsed[at + 1].is(tok::l_square)))
      return attributed();
    switch (token.getKind()) {
    case tok::l_brace:
      return block();
    case tok::kw_if:
      return choice();
    case tok::kw_for:
    case tok::kw_while:
      return loop();
    case tok::kw_do:
      return doLoop();
    case tok::kw_switch:
      return switchStatement();
    case tok::kw_case:
    case tok::kw_default:
      return caseLabel();
    case tok::kw_try:
      return tryStatement();
    case tok::r_brace: // After a label.
    case tok::eof:
      return new (context) NullStmt(token.getLocation());
    default:
      return token.is(tok::identifier) && parsed[at + 1].is(tok::colon) ? namedLabel() : simple();
    }
  }

  CompoundStmt *block() {
    const size_t open = at++;
    const unsigned before = renewals;
    auto *own = original<CompoundStmt>(open);
    std::vector<Stmt *> items;
    if (own)
      llvm::copy_if(own->body(), std::back_inserter(items),
                    [&](const Stmt *item) { return isCarrier(*item); });
    std::vector<std::pair<IdentifierInfo *, LabelDecl *>> hidden;
    while (parsed[at].is(tok::kw___label__))
      for (const size_t end = findKind(parsed, at, tok::semi); at++ < end;)
        if (IdentifierInfo *word = parsed[at - 1].getIdentifierInfo())
          hidden.emplace_back(word, std::exchange(labels[word], nullptr));
    while (!parsed[at].isOneOf(tok::r_brace, tok::eof))
      items.push_back(statement());
    for (const auto [word, outer] : hidden)
      labels[word] = outer;
    isCutShort |= parsed[at].is(tok::eof);
    const SourceLocation close = location(at++);
    return keeps(own && own->getRBracLoc() == close ? own : nullptr, before)
               ? own
               : CompoundStmt::Create(context, items, {}, location(open), close);
  }

  bool isCarrier(const Stmt &item) const {
    const SourceLocation start = item.getBeginLoc();
    return start.isValid() && !isa<IfStmt>(item) && pragmas.at(start);
  }

  /// Passes the parentheses that come next. Gives `own` if that has all that is in them.
  Expr *header(Expr *own) {
    const size_t open = findKind(parsed, at, tok::l_paren);
    const unsigned before = renewals;
    at = parsed.afterGroup(open);
    Expr *standIn = expression(open, at);
    if (own && renewals == before)
      return own;
    const Token only = parsed[open + 1];
    const bool isZero =
        only.is(tok::kw_false) || (only.is(tok::numeric_constant) && only.getLength() == 1 &&
                                   *pragmas.sources.getCharacterData(only.getLocation()) == '0');
    return isZero && at == open + 3 ? standIns.zero(only.getLocation()) : standIn;
  }

  Stmt *choice() {
    const size_t start = at;
    const unsigned before = renewals;
    auto *own = original<IfStmt>(start);
    const size_t word = start + 1 + parsed[start + 1].is(tok::exclaim);
    const bool isConsteval = parsed[word].is(tok::kw_consteval);
    at = isConsteval ? word + 1 : at;
    Expr *condition = isConsteval ? expression(start, at) : header(own ? own->getCond() : nullptr);
    Stmt *yes = statement(), *no = nullptr;
    const SourceLocation second = location(at);
    if (parsed[at].is(tok::kw_else)) {
      ++at;
      no = statement();
    }
    if (keeps(own, before))
      return own;
    return IfStmt::Create(context, location(start), IfStatementKind::Ordinary,
                          own ? own->getInit() : nullptr, nullptr, condition, {}, {}, yes, second,
                          no);
  }

  /// Any but `do` becomes a plain `for`.
  Stmt *loop() {
    const size_t start = at;
    const unsigned before = renewals;
    auto *counted = original<ForStmt>(start);
    auto *tested = original<WhileStmt>(start);
    Expr *condition = header(counted ? counted->getCond() : tested ? tested->getCond() : nullptr);
    const bool keepsHeader = counted && condition == counted->getCond();
    Stmt *body = statement();
    Stmt *own = counted || tested ? original<Stmt>(start) : original<CXXForRangeStmt>(start);
    if (keeps(own, before))
      return own;
    return new (context)
        ForStmt(context, keepsHeader ? counted->getInit() : nullptr, condition, nullptr,
                keepsHeader ? counted->getInc() : nullptr, body, location(start), {}, {});
  }

  Stmt *doLoop() {
    const size_t start = at++;
    const unsigned before = renewals;
    auto *own = original<DoStmt>(start);
    Stmt *body = statement();
    Expr *condition = header(own ? own->getCond() : nullptr);
    const SourceLocation close = location(at++ - 1);
    return keeps(own, before) ? own
                              : new (context) DoStmt(body, condition, location(start), {}, close);
  }

  Stmt *switchStatement() {
    const size_t start = at;
    renewJump(start);
    auto *own = original<SwitchStmt>(start);
    SwitchStmt *made = SwitchStmt::Create(context, nullptr, nullptr,
                                          header(own ? own->getCond() : nullptr), {}, {});
    SwitchStmt *outer = std::exchange(openSwitch, made);
    made->setBody(statement(), location(start));
    openSwitch = outer;
    return made;
  }

  Stmt *caseLabel() {
    const size_t start = at;
    renewJump(start);
    at = afterCaseLabel(parsed, start);
    const SourceLocation colon = location(at - 1);
    SwitchCase *made = nullptr;
    if (parsed[start].is(tok::kw_default)) {
      made = new (context) DefaultStmt(location(start), colon, statement());
    } else {
      CaseStmt *valued =
          CaseStmt::Create(context, expression(start, at), nullptr, location(start), {}, colon);
      valued->setSubStmt(statement());
      made = valued;
    }
    if (openSwitch)
      openSwitch->addSwitchCase(made);
    return made;
  }

  Stmt *namedLabel() {
    const size_t start = at;
    renewJump(start);
    at += 2;
    while (parsed[at].is(tok::kw___attribute))
      at = parsed.afterGroup(at + 1);
    LabelDecl *declaration = label(start);
    declaration->setStmt(new (context) LabelStmt(location(start), declaration, statement()));
    return declaration->getStmt();
  }

  Stmt *tryStatement() {
    const size_t start = at;
    const unsigned before = renewals;
    auto *own = original<CXXTryStmt>(start);
    // A constructor's initialisers come first.
    if (own)
      while (parsed[at].isNot(tok::eof) && location(at) != own->getTryBlock()->getLBracLoc())
        ++at;
    at = findKind(parsed, at, tok::l_brace);
    CompoundStmt *guarded = block();
    std::vector<Stmt *> handlers;
    while (parsed[at].is(tok::kw_catch)) {
      const SourceLocation keyword = location(at);
      at = findKind(parsed, at, tok::l_brace);
      handlers.push_back(new (context) CXXCatchStmt(keyword, nullptr, block()));
    }
    if (keeps(own, before))
      return own;
    return handlers.empty() ? static_cast<Stmt *>(guarded)
                            : CXXTryStmt::Create(context, location(start), guarded, handlers);
  }

  Stmt *construct() {
    const size_t start = at;
    const unsigned before = renewals;
    while (parsed[at].isNot(tok::eof) && !closesDirective(parsed[at++]))
      continue;
    const size_t end = at;
    const ParallelDirective directive(ArrayRef(parsed.tokens).slice(start, end - start));
    Stmt *body = directive.takesStatement() ? statement() : nullptr;
    if (Stmt *own = originalIn(start, end); keeps(own, before))
      return own;
    const bool cancels = holds(end, at, [](const Token &token) { return isWord(token, "cancel"); });
    return standIns.construct(directive, body, cancels);
  }

  /// Under an attribute, or a pragma of another kind.
  Stmt *attributed() {
    const size_t start = at;
    const unsigned before = renewals;
    at = parsed.afterGroup(at) +
         parsed[at].isOneOf(tok::annot_pragma_unused, tok::annot_pragma_weak);
    const size_t end = at;
    const bool isOpenMP =
        holds(start, end, [](const Token &token) { return isWord(token, "omp"); });
    Stmt *own = originalIn(start, end);
    // Such a node hides the statement in it.
    if (own && parsed[start].is(tok::l_square) && isa<DeclStmt, NullStmt>(own))
      originals.try_emplace(location(end), own);
    Stmt *inner = statement();
    if (own && renewals == before)
      return own;
    if (!isOpenMP)
      return inner;
    keeps(nullptr, before);
    return standIns.unknownConstruct({location(start), location(end - 1)}, inner);
  }

  Stmt *simple() {
    if (Stmt *definition = nestedFunction())
      return definition;
    const size_t start = at;
    const unsigned before = renewals;
    while (!parsed[at].isOneOf(tok::semi, tok::r_brace, tok::eof))
      at = parsed.afterGroup(at);
    const size_t end = at += parsed[at].is(tok::semi);
    const Token first = parsed[start];
    if (first.is(tok::kw_goto) && parsed[start + 1].is(tok::identifier)) {
      renewJump(start);
      return new (context) GotoStmt(label(start + 1), location(start), location(start + 1));
    }
    Expr *value = expression(start, end);
    if (holds(start, std::min(end, start + 4), [](auto &word) { return word.is(tok::kw_goto); }) &&
        first.isOneOf(tok::kw_goto, tok::kw_asm)) {
      renewJump(start);
      return new (context) IndirectGotoStmt(location(start), location(start), value);
    }
    if (Stmt *own = originalIn(start, end);
        keeps(isMisread(own, start) || hidesCall(own) ? nullptr : own, before))
      return own;
    if (first.is(tok::kw_break))
      return new (context) BreakStmt(location(start));
    if (first.is(tok::kw_continue))
      return new (context) ContinueStmt(location(start));
    if (first.is(tok::kw_return))
      return ReturnStmt::Create(context, location(start), value, nullptr);
    return first.is(tok::semi) ? new (context) NullStmt(location(start))
                               : standIns.statement(value);
  }

  /// Clang puts `;` in place of a bad branch, and takes `unknown *p` for a product.
  bool isMisread(const Stmt *own, size_t start) {
    const auto *value = dyn_cast_or_null<Expr>(own);
    return (isa_and_nonnull<NullStmt>(own) &&
            !parsed[start].isOneOf(tok::semi, tok::kw___attribute)) ||
           (value && value->containsErrors() &&
            parsed[start + 1].isOneOf(tok::identifier, tok::star, tok::amp, tok::less,
                                      tok::coloncolon));
  }

  /// A call with a bad argument is no call in Clang's tree, but may recur, or be one of MPI.
  static bool hidesCall(Stmt *own) {
    bool found = false;
    if (own)
      walk(own, [&](Stmt *node) {
        const auto *rest = dyn_cast<RecoveryExpr>(node);
        const Expr *first = rest && !rest->subExpressions().empty()
                                ? rest->subExpressions().front()->IgnoreParenImpCasts()
                                : nullptr;
        const auto *name = dyn_cast_or_null<DeclRefExpr>(first);
        return !(found |= isa_and_nonnull<UnresolvedLookupExpr>(first) ||
                          (name && isa<FunctionDecl>(name->getDecl())));
      });
    return found;
  }

  Stmt *nestedFunction() {
    const size_t start = at;
    const std::optional<size_t> open =
        context.getLangOpts().CPlusPlus ? std::nullopt : bodyAfter(parsed, start, false);
    size_t word = start;
    while (open && word < *open &&
           !(parsed[word].is(tok::identifier) && parsed[word + 1].is(tok::l_paren)))
      word = parsed.afterGroup(word);
    if (!open || word >= *open)
      return nullptr;
    at = parsed.afterGroup(*open);
    keeps(nullptr, renewals);
    FunctionDecl *made = standIns.nestedFunction(location(start), parsed[word]);
    const Mended inner = Mender(*made, parsed, pragmas, *open).run();
    if (inner.body) {
      made->setBody(inner.body);
      nested.push_back(made);
      llvm::append_range(nested, inner.inner);
    }
    // A directive in front of it is its own.
    return standIns.otherFunction(location(start), {location(start - 1), location(at - 1)});
  }

  /// Stands for the tokens [first, end), and has what in them bears on a region.
  Expr *expression(size_t first, size_t end) {
    std::vector<Expr *> parts;
    const bool isAssembly = parsed[first].is(tok::kw_asm);
    for (size_t index = first; index < end;) {
      const Token token = parsed[index], previous = parsed[index - 1];
      size_t next = index + 1;
      if (token.is(tok::l_brace)) {
        if (Expr *part = braces(index)) {
          parts.push_back(part);
          next = parsed.afterGroup(index);
        }
      } else if (FunctionDecl *callee = calleeAt(index)) {
        next = parsed.afterGroup(index + 1);
        parts.push_back(standIns.call(*callee, token.getLocation(), expression(index + 1, next)));
      } else if (token.is(tok::identifier) && (isAssembly || takesAddress(index - 1))) {
        renewals += previous.is(tok::ampamp);
        parts.push_back(new (context) AddrLabelExpr(previous.getLocation(), token.getLocation(),
                                                    label(index), context.VoidPtrTy));
      }
      index = next;
    }
    return standIns.expression({location(first), location(end - 1)}, parts);
  }

  bool takesAddress(size_t index) {
    return parsed[index].is(tok::ampamp) &&
           parsed[index - 1].isOneOf(tok::equal, tok::comma, tok::l_brace, tok::l_paren,
                                     tok::question, tok::colon, tok::star, tok::minus);
  }

  /// Null if they hold a list of values.
  Expr *braces(size_t open) {
    const size_t end = parsed.afterGroup(open);
    const bool hasStatements = parsed[end - 2].is(tok::semi) || parsed[end - 2].is(tok::r_brace);
    if (!hasStatements || !holds(open, end, [](auto &token) { return token.is(tok::semi); }))
      return nullptr;
    if (parsed[open - 1].isNot(tok::l_paren) || parsed[open + 1].is(tok::l_square))
      return standIns.holding(
          standIns.otherFunction(location(open), {location(open), location(end - 1)}));
    const size_t resume = std::exchange(at, open);
    Stmt *inner = block();
    at = resume;
    return standIns.holding(inner);
  }

  FunctionDecl *calleeAt(size_t index) {
    if (parsed[index].isNot(tok::identifier) || parsed[index + 1].isNot(tok::l_paren))
      return nullptr;
    const IdentifierInfo *word = parsed[index].getIdentifierInfo();
    // A stand-in has its scopes in its name.
    const StringRef name = function.getIdentifier() ? function.getName() : "";
    if (word->getName() == name.substr(name.rfind(':') + 1))
      return &function;
    return parsed[index - 1].isOneOf(tok::period, tok::arrow, tok::identifier)
               ? nullptr
               : context.getTranslationUnitDecl()->lookup(word).find_first<FunctionDecl>();
  }

  FunctionDecl &function;
  ASTContext &context;
  Parsed &parsed;
  const Pragmas &pragmas;
  const StandIns standIns;
  size_t at; ///< The next token.

  llvm::DenseMap<SourceLocation, Stmt *> originals;
  llvm::DenseMap<IdentifierInfo *, LabelDecl *> labels;
  SwitchStmt *openSwitch = nullptr;
  std::vector<FunctionDecl *> nested;
  unsigned renewals = 0; ///< A statement is new if this grows while it is read.
  bool isDamaged = false, isCutShort = false;
};

void addLambdas(const DeclContext &scope, std::vector<FunctionDecl *> &found) {
  for (Decl *declaration : scope.decls())
    if (const auto *closure = dyn_cast<CXXRecordDecl>(declaration);
        closure && closure->isLambda()) {
      if (FunctionDecl *call = closure->getLambdaCallOperator(); call && call->getBody())
        found.push_back(call);
    } else if (const auto *outlined = dyn_cast<CapturedDecl>(declaration)) {
      addLambdas(*outlined, found);
    }
}

} // namespace

Mended mend(FunctionDecl &function, Parsed &parsed, const Pragmas &pragmas) {
  const std::optional<size_t> start = parsed.indexOf(function.getBody()->getBeginLoc());
  // A function that Clang wrote has no tokens.
  if (!start)
    return {function.getBody()};
  Mended mended = Mender(function, parsed, pragmas, *start).run();
  addLambdas(function, mended.inner);
  return mended;
}

} // namespace pragmeter
