#include "sites/bind/Outline.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtOpenACC.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Whether `child` stands where the grammar has a statement, rather than in a condition or header.
bool isSubstatement(Stmt *parent, const Stmt *child) {
  if (auto *choice = dyn_cast<IfStmt>(parent))
    return child == choice->getThen() || child == choice->getElse();
  if (auto *loop = dyn_cast<ForStmt>(parent))
    return child == loop->getBody();
  if (auto *loop = dyn_cast<WhileStmt>(parent))
    return child == loop->getBody();
  if (auto *loop = dyn_cast<DoStmt>(parent))
    return child == loop->getBody();
  if (auto *loop = dyn_cast<CXXForRangeStmt>(parent))
    return child == loop->getBody();
  if (auto *choice = dyn_cast<SwitchStmt>(parent))
    return child == choice->getBody();
  return child == labelled(parent) ||
         isa<CompoundStmt, AttributedStmt, OMPExecutableDirective, OpenACCConstructStmt>(parent) ||
         (isa<CXXTryStmt, CXXCatchStmt>(parent) && isa<CompoundStmt>(child));
}

} // namespace

void forEachChild(Stmt *statement, llvm::function_ref<void(Stmt *)> visit) {
  if (auto *directive = dyn_cast<OMPExecutableDirective>(statement)) {
    if (!directive->isStandaloneDirective())
      visit(directive->getRawStmt());
  } else if (auto *lambda = dyn_cast<LambdaExpr>(statement)) {
    for (Expr *capture : lambda->capture_inits())
      if (capture)
        visit(capture);
  } else if (auto *coroutine = dyn_cast<CoroutineBodyStmt>(statement)) {
    visit(coroutine->getBody());
  } else if (auto *suspension = dyn_cast<CoroutineSuspendExpr>(statement)) {
    visit(suspension->getOperand());
  } else {
    for (Stmt *child : statement->children())
      if (child)
        visit(child);
  }
}

void walk(Stmt *statement, llvm::function_ref<bool(Stmt *)> visit) {
  if (visit(statement))
    forEachChild(statement, [&](Stmt *child) { walk(child, visit); });
}

Stmt *labelled(Stmt *statement) {
  if (auto *label = dyn_cast<LabelStmt>(statement))
    return label->getSubStmt();
  auto *label = dyn_cast<SwitchCase>(statement);
  return label ? label->getSubStmt() : nullptr;
}

Outline::Outline(Stmt *body, const Pragmas &pragmas) : body(body), pragmas(pragmas) {
  visit(body, nullptr, false, nullptr);
  linkItems();
}

void Outline::add(Place place) {
  // The tree is in source order, but for statement expressions in designated initialisers.
  auto after = places.end();
  while (after != places.begin() && pragmas.isBefore(place.location, after[-1].location))
    --after;
  places.insert(after, place);
}

void Outline::addNestedFunction(SourceRange range) {
  for (const Pragma *pragma : pragmas.within(range))
    if (pragma->location != range.getBegin())
      inNestedFunctions.insert(pragma);
}

void Outline::visit(Stmt *node, Stmt *outer, bool isStatement, CompoundStmt *block) {
  const bool isInConstruct =
      isa_and_nonnull<StmtExpr, OMPExecutableDirective, OpenACCConstructStmt>(outer);
  const Node entry{.parent = outer,
                   .construct = isInConstruct ? outer : constructAround(outer),
                   .span = {nextNumber, nextNumber + 1}};
  nodes[node] = entry;
  ++nextNumber;
  const SourceLocation start = isStatement ? node->getBeginLoc() : SourceLocation();
  if (const Pragma *pragma = start.isValid() ? pragmas.at(start) : nullptr;
      pragma && pragma->hasCarrier()) {
    carriers[pragma] = node;
    if (auto *prefix = dyn_cast<IfStmt>(node))
      visit(prefix->getElse(), outer, true, nullptr);
    return;
  }
  if (start.isValid())
    add({start, node, block});

  if (isa<LambdaExpr, BlockExpr>(node))
    addNestedFunction(node->getSourceRange());
  if (auto *declarations = dyn_cast<DeclStmt>(node))
    for (const Decl *declaration : declarations->decls())
      if (isa<TagDecl>(declaration))
        addNestedFunction(declaration->getSourceRange());

  auto *compound = dyn_cast<CompoundStmt>(node);
  forEachChild(node, [&](Stmt *child) {
    visit(child, node, isSubstatement(node, child), labelled(node) ? block : compound);
  });
  nodes[node].span.end = nextNumber;
  if (compound && compound->getRBracLoc().isValid())
    add({compound->getRBracLoc(), nullptr, compound});
}

void Outline::linkItems() {
  llvm::DenseMap<const CompoundStmt *, const Stmt *> lastItems;
  // `[0 ... 3] = ({ })` has one block in the tree several times.
  llvm::DenseSet<const Stmt *> linked;
  for (const Place &place : places)
    if (place.block && place.statement && linked.insert(place.statement).second)
      if (const Stmt *last = std::exchange(lastItems[place.block], place.statement))
        nodes[last].nextItem = place.statement;
}

const Outline::Place *Outline::placeAfter(const Pragma &pragma) const {
  const auto place = llvm::partition_point(
      places, [&](const Place &each) { return pragmas.isBefore(each.location, pragma.location); });
  return place == places.end() || pragmas.isBefore(pragma.headEnd, place->location) ? nullptr
                                                                                    : &*place;
}

std::vector<Stmt *> Outline::items(Stmt *first, const Stmt *next) const {
  std::vector<Stmt *> found;
  for (Stmt *item = first; item && item != next; item = nextItem(item))
    found.push_back(item);
  return found;
}

bool Outline::isStatement(const Stmt *node) const {
  return parent(node) && isSubstatement(parent(node), node);
}

bool Outline::encloses(const Stmt *outer, const Stmt *inner) const {
  return inner && (inner == outer || span(outer).contains(span(inner).first));
}

bool Outline::isInNestedFunction(const Pragma &pragma) const {
  return pragma.lambda.isValid() || inNestedFunctions.contains(&pragma);
}

} // namespace pragmeter
