#include "plugin/clang/ArrayNames.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace pragmeter {
namespace {

/// The array or container of which the expression is an element, or else null.
const Expr *containerOf(const Expr *element) {
  if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(element))
    return subscript->getBase();
  if (const auto *unary = dyn_cast<UnaryOperator>(element))
    return unary->getOpcode() == UO_Deref ? unary->getSubExpr() : nullptr;
  const auto *call = dyn_cast<CallExpr>(element);
  const auto *method = call ? dyn_cast_or_null<CXXMethodDecl>(call->getDirectCallee()) : nullptr;
  if (!method || method->getParent()->isLambda() || method->getReturnType()->isVoidType())
    return nullptr;
  if (const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(call))
    return overloaded->getOperator() == OO_Subscript || overloaded->getOperator() == OO_Call
               ? overloaded->getArg(0)
               : nullptr;
  const auto *member = dyn_cast<CXXMemberCallExpr>(call);
  return member && method->getIdentifier() &&
                 (method->getName() == "at" ||
                  (method->getName() == "data" && method->getReturnType()->isPointerType()))
             ? member->getImplicitObjectArgument()
             : nullptr;
}

class Namer : public RecursiveASTVisitor<Namer> {
public:
  explicit Namer(const ASTContext &context) : sources(context.getSourceManager()) {}

  bool shouldVisitTemplateInstantiations() const { return true; }

  bool TraverseDecl(Decl *declaration) {
    return !declaration || sources.isInSystemHeader(declaration->getLocation()) ||
           RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitCXXForRangeStmt(CXXForRangeStmt *loop) {
    if (const Expr *range = loop->getRangeInit())
      elements[loop->getLoopVariable()] = objectOf(range).name;
    return true;
  }

  bool VisitVarDecl(VarDecl *variable) {
    if (variable->getType()->isReferenceType() && variable->getInit())
      if (const Object object = objectOf(variable->getInit()); object.isElement)
        elements.try_emplace(variable, object.name);
    return true;
  }

  /// An access has the position of the operator that assigns to it, or else its own.
  bool VisitExpr(Expr *expression) {
    const Expr *accessed = expression;
    if (const auto *binary = dyn_cast<BinaryOperator>(expression);
        binary && binary->isAssignmentOp())
      accessed = binary->getLHS();
    else if (const auto *unary = dyn_cast<UnaryOperator>(expression);
             unary && unary->isIncrementDecrementOp())
      accessed = unary->getSubExpr();
    else if (!isa<MemberExpr, DeclRefExpr>(expression) && !containerOf(expression))
      return true;
    if (!expression->isInstantiationDependent())
      if (const Object object = objectOf(accessed); object.isElement)
        note(expression->getExprLoc(), object.name);
    return true;
  }

  work::NamesByPosition names;

private:
  struct Object {
    std::string name;
    bool isElement = false; ///< Or a part of one, of the array that is named.
  };

  Object objectOf(const Expr *expression) const {
    expression = expression->IgnoreParenCasts();
    if (const auto *reference = dyn_cast<DeclRefExpr>(expression)) {
      const ValueDecl *variable = reference->getDecl();
      if (const auto found = elements.find(variable); found != elements.end())
        return {found->second, true};
      return {variable->getIdentifier() && !variable->isImplicit() ? variable->getName().str()
                                                                   : ""};
    }
    if (const auto *member = dyn_cast<MemberExpr>(expression))
      return objectOf(*member);
    const Expr *array = containerOf(expression);
    if (const auto *sum = dyn_cast<BinaryOperator>(expression); sum && sum->isAdditiveOp())
      array = sum->getLHS()->getType()->isPointerType() ? sum->getLHS() : sum->getRHS();
    else if (const auto *step = dyn_cast<UnaryOperator>(expression); step && !array)
      array = step->getSubExpr();
    return array ? Object{objectOf(array).name, true} : Object();
  }

  Object objectOf(const MemberExpr &member) const {
    Object owner = objectOf(member.getBase());
    const QualType type = member.getType();
    if (!isa<FieldDecl>(member.getMemberDecl()) || !member.getMemberDecl()->getIdentifier())
      return owner;
    // A number is a part of its owner. A pointer or a container leads to another array.
    if (type->isArithmeticType() || type->isEnumeralType())
      return {owner.name, owner.isElement || (member.isArrow() && !owner.name.empty())};
    if (owner.isElement && !type->isPointerType() &&
        type.isTriviallyCopyableType(contextOf(member)))
      return owner;
    const std::string field = member.getMemberDecl()->getName().str();
    return {owner.name.empty() || owner.isElement
                ? field
                : owner.name + (member.isArrow() ? "->" : ".") + field};
  }

  static const ASTContext &contextOf(const MemberExpr &member) {
    return member.getMemberDecl()->getASTContext();
  }

  /// An expression is visited before its parts, some of which share its position. All the accesses
  /// in a macro share one, and then no name can be trusted.
  void note(SourceLocation location, const std::string &name) {
    const PresumedLoc at = sources.getPresumedLoc(sources.getExpansionLoc(location));
    if (at.isInvalid())
      return;
    const auto [known, isNew] = names.try_emplace(
        {llvm::sys::path::filename(at.getFilename()).str(), at.getLine(), at.getColumn()}, name);
    if (location.isMacroID() && known->second != name)
      known->second.clear();
  }

  const SourceManager &sources;
  llvm::DenseMap<const Decl *, std::string> elements; ///< References, and their arrays.
};

} // namespace

work::NamesByPosition arrayNamesIn(ASTContext &context) {
  Namer namer(context);
  namer.TraverseDecl(context.getTranslationUnitDecl());
  return std::move(namer.names);
}

} // namespace pragmeter
