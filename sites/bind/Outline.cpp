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
  for (const Pragma *pragma : pragmas.before(body->getEndLoc()))
    if (pragma->hasCarrier())
      withCarrier[pragma->location] = pragma;
  visit(body, false, nullptr);
}

void Outline::add(Place place) {
  // The tree is in source order, but for statement expressions in designated initialisers.
  auto after = places.end();
  while (after != places.begin() && pragmas.isBefore(place.location, after[-1].location))
    --after;
  places.insert(after, place);
}

const Pragma *Outline::carriedBy(const Stmt *statement) const {
  return withCarrier.empty() ? nullptr : withCarrier.lookup(statement->getBeginLoc());
}

void Outline::visit(Stmt *node, bool isStatement, CompoundStmt *block) {
  if (const Pragma *pragma = isStatement ? carriedBy(node) : nullptr) {
    carriers[pragma] = node;
    if (auto *prefix = dyn_cast<IfStmt>(node)) {
      parents[prefix->getElse()] = parent(node);
      visit(prefix->getElse(), true, nullptr);
    }
    return;
  }
  if (isStatement && node->getBeginLoc().isValid())
    add({node->getBeginLoc(), node, block});

  if (isa<LambdaExpr, BlockExpr>(node))
    nestedFunctions.push_back(node->getSourceRange());
  if (auto *declarations = dyn_cast<DeclStmt>(node))
    for (const Decl *declaration : declarations->decls())
      if (isa<TagDecl>(declaration))
        nestedFunctions.push_back(declaration->getSourceRange());

  auto *compound = dyn_cast<CompoundStmt>(node);
  forEachChild(node, [&](Stmt *child) {
    parents[child] = node;
    visit(child, isSubstatement(node, child), labelled(node) ? block : compound);
  });
  if (compound && compound->getRBracLoc().isValid())
    add({compound->getRBracLoc(), nullptr, compound});
}

const Outline::Place *Outline::placeAfter(const Pragma &pragma) const {
  const auto place = llvm::partition_point(
      places, [&](const Place &each) { return pragmas.isBefore(each.location, pragma.location); });
  return place == places.end() || pragmas.isBefore(pragma.headEnd, place->location) ? nullptr
                                                                                    : &*place;
}

std::vector<Stmt *> Outline::items(const CompoundStmt *block, const Stmt *first,
                                   const Stmt *next) const {
  std::vector<Stmt *> found;
  for (const Place &place : places) {
    if (place.block != block)
      continue;
    if (!place.statement || place.statement == next)
      break;
    if (place.statement == first || !found.empty())
      found.push_back(place.statement);
  }
  return found;
}

bool Outline::isStatement(const Stmt *node) const {
  return parent(node) && isSubstatement(parent(node), node);
}

bool Outline::encloses(const Stmt *outer, const Stmt *inner) const {
  while (inner && inner != outer)
    inner = parent(inner);
  return inner != nullptr;
}

bool Outline::isInNestedFunction(const Pragma &pragma) const {
  return pragma.lambda.isValid() || llvm::any_of(nestedFunctions, [&](SourceRange range) {
           return pragmas.isBefore(range.getBegin(), pragma.location) &&
                  pragmas.isBefore(pragma.location, range.getEnd());
         });
}

} // namespace pragmeter
