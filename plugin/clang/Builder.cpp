#include "plugin/clang/Builder.h"

#include "sites/release/Differences.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>

using namespace clang;

namespace pragmeter {

Expr *Builder::convert(Expr *value, QualType type, CastKind kind) const {
  return ImplicitCastExpr::Create(context, type, kind, value, nullptr, VK_PRValue, {});
}

Expr *Builder::binary(Expr *left, BinaryOperatorKind kind, Expr *right, QualType type) const {
  const bool isPlace = kind == BO_Assign && context.getLangOpts().CPlusPlus;
  return BinaryOperator::Create(context, left, right, kind, type, isPlace ? VK_LValue : VK_PRValue,
                                OK_Ordinary, location, {});
}

StringLiteral *Builder::literal(StringRef text) const {
  return StringLiteral::Create(context, text, StringLiteralKind::Ordinary, /*Pascal=*/false,
                               context.getStringLiteralArrayType(context.CharTy, text.size()),
                               location);
}

Expr *Builder::integer(uint64_t value, QualType type) const {
  return IntegerLiteral::Create(context, llvm::APInt(context.getIntWidth(type), value),
                                type.getUnqualifiedType(), location);
}

Expr *Builder::zero(QualType type) const {
  if (type->isIntegerType() && !type->isBooleanType())
    return integer(0, type);
  return convert(integer(0, context.IntTy), type,
                 type->isPointerType()   ? CK_NullToPointer
                 : type->isBooleanType() ? CK_IntegralToBoolean
                                         : CK_IntegralToFloating);
}

Expr *Builder::string(StringRef text) const {
  Expr *array = literal(text);
  return untyped(
      convert(array, context.getArrayDecayedType(array->getType()), CK_ArrayToPointerDecay));
}

Expr *Builder::list(ArrayRef<Expr *> fields, QualType record) const {
  auto *values = new (context) InitListExpr(context, location, fields, location);
  values->setType(record);
  return values;
}

Expr *Builder::name(ValueDecl *declaration, bool captured) const {
  return DeclRefExpr::Create(context, {}, {}, declaration, captured, location,
                             declaration->getType(), VK_LValue);
}

Expr *Builder::member(Expr *object, FieldDecl *field) const {
  return MemberExpr::Create(context, object, object->getType()->isPointerType(), location, {}, {},
                            field, DeclAccessPair::make(field, AS_public),
                            DeclarationNameInfo(field->getDeclName(), location), nullptr,
                            field->getType(), VK_LValue, OK_Ordinary, NOUR_None);
}

Expr *Builder::read(Expr *place) const {
  if (place->isPRValue())
    return place;
  return convert(place, place->getType().getUnqualifiedType(), CK_LValueToRValue);
}

Expr *Builder::address(Expr *place) const {
  return UnaryOperator::Create(context, place, UO_AddrOf, context.getPointerType(place->getType()),
                               VK_PRValue, OK_Ordinary, location, /*CanOverflow=*/false, {});
}

Expr *Builder::untyped(Expr *pointer) const {
  return convert(pointer, context.VoidPtrTy, CK_BitCast);
}

Expr *Builder::assign(Expr *place, Expr *value) const {
  return binary(place, BO_Assign, value, value->getType());
}

Expr *Builder::increment(Expr *place) const {
  return UnaryOperator::Create(context, place, UO_PostInc, place->getType().getUnqualifiedType(),
                               VK_PRValue, OK_Ordinary, location, /*CanOverflow=*/false, {});
}

Expr *Builder::call(FunctionDecl *callee, ArrayRef<Expr *> arguments) const {
  Expr *pointer =
      convert(name(callee), context.getPointerType(callee->getType()), CK_FunctionToPointerDecay);
  return CallExpr::Create(context, pointer, arguments, callee->getReturnType(), VK_PRValue,
                          location, {});
}

Expr *Builder::isSet(Expr *value) const {
  value = read(value);
  return binary(value, BO_NE, zero(value->getType()), context.getLogicalOperationType());
}

Expr *Builder::isZero(Expr *value) const {
  value = read(value);
  return binary(value, BO_EQ, zero(value->getType()), context.getLogicalOperationType());
}

Expr *Builder::both(Expr *first, Expr *second) const {
  return binary(first, BO_LAnd, second, context.getLogicalOperationType());
}

Expr *Builder::choose(Expr *condition, Expr *yes, Expr *no) const {
  return new (context) ConditionalOperator(condition, location, yes, location, no, yes->getType(),
                                           VK_PRValue, OK_Ordinary);
}

Expr *Builder::fullExpression(Expr *expression) const {
  return ExprWithCleanups::Create(context, expression, /*CleanupsHaveSideEffects=*/true, {});
}

VarDecl *Builder::variable(DeclContext *owner, StringRef name, Expr *initialiser) const {
  const QualType type = initialiser->getType();
  auto *declared = VarDecl::Create(context, owner, location, location, &context.Idents.get(name),
                                   type, context.getTrivialTypeSourceInfo(type), SC_None);
  declared->setInit(initialiser);
  declared->setImplicit();
  declared->setIsUsed();
  declared->addAttr(NoDebugAttr::CreateImplicit(context));
  return declared;
}

Stmt *Builder::declare(ArrayRef<Decl *> declarations) const {
  SmallVector<Decl *> group(declarations);
  return new (context)
      DeclStmt(DeclGroupRef::Create(context, group.data(), group.size()), location, location);
}

Stmt *Builder::when(Expr *condition, Stmt *then) const {
  return IfStmt::Create(context, location, IfStatementKind::Ordinary, nullptr, nullptr, condition,
                        location, location, then);
}

CompoundStmt *Builder::block(ArrayRef<Stmt *> statements) const {
  return CompoundStmt::Create(context, statements, {}, location, location);
}

Expr *Builder::after(ArrayRef<Stmt *> statements, Expr *value) const {
  SmallVector<Stmt *> all(statements);
  all.push_back(value);
  return new (context)
      StmtExpr(block(all), value->getType(), location, location, /*TemplateDepth=*/0);
}

Stmt *Builder::opaqueUse(Expr *place) const {
  IdentifierInfo *operandName = nullptr;
  release::AsmString *constraint = literal("m");
  return new (context) GCCAsmStmt(context, location, /*issimple=*/false, /*isvolatile=*/true,
                                  /*numoutputs=*/0, /*numinputs=*/1, &operandName, &constraint,
                                  &place, literal(""), 0, nullptr, 0, location);
}

} // namespace pragmeter
