#include "tools/kernel/Parameters.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace pragmeter::kernel {
namespace {

std::optional<NumberType> numberType(const ASTContext &context, QualType type) {
  const bool isFloating = type->isSpecificBuiltinType(BuiltinType::Float) ||
                          type->isSpecificBuiltinType(BuiltinType::Double);
  if (!isFloating && (!type->isIntegralOrEnumerationType() || context.getTypeSize(type) > 64))
    return std::nullopt;
  return NumberType{isFloating                                 ? NumberType::Floating
                    : type->isBooleanType()                    ? NumberType::Boolean
                    : type->isSignedIntegerOrEnumerationType() ? NumberType::Signed
                                                               : NumberType::Unsigned,
                    unsigned(context.getTypeSizeInChars(type).getQuantity())};
}

bool flatten(const ASTContext &context, QualType type, const std::string &path, size_t offset,
             std::vector<Member> &members);

bool flattenRow(const ASTContext &context, QualType element, size_t count, const std::string &path,
                size_t offset, std::vector<Member> &members) {
  if (const auto number = numberType(context, element)) {
    members.push_back({path, *number, offset, count});
    return count > 0;
  }
  const size_t bytes = context.getTypeSizeInChars(element).getQuantity();
  for (size_t i = 0; i < count; ++i)
    if (!flatten(context, element, path, offset + i * bytes, members))
      return false;
  return true;
}

bool flattenRecord(const ASTContext &context, const RecordDecl &record, const std::string &path,
                   size_t offset, std::vector<Member> &members) {
  const auto *cxx = dyn_cast<CXXRecordDecl>(&record);
  if (record.isUnion() || (cxx && (!cxx->isTriviallyCopyable() || cxx->getNumBases())))
    return false;
  return !record.field_empty() && llvm::all_of(record.fields(), [&](const FieldDecl *field) {
    // The library's names for the insides of std::complex and std::array mean nothing to a user.
    const bool isNamed = field->getIdentifier() && !record.isInStdNamespace();
    return !field->isBitField() &&
           flatten(context, field->getType(), isNamed ? path + "." + field->getName().str() : path,
                   offset + context.getFieldOffset(field) / context.getCharWidth(), members);
  });
}

bool flatten(const ASTContext &context, QualType type, const std::string &path, size_t offset,
             std::vector<Member> &members) {
  if (type->isIncompleteType())
    return false;
  if (numberType(context, type))
    return flattenRow(context, type, 1, path, offset, members);
  if (const auto *array = context.getAsConstantArrayType(type))
    return flattenRow(context, context.getBaseElementType(type),
                      context.getConstantArrayElementCount(array), path, offset, members);
  if (const auto *complex = type->getAs<ComplexType>())
    return flattenRow(context, complex->getElementType(), 2, path, offset, members);
  if (const auto *vector = type->getAs<VectorType>())
    return flattenRow(context, vector->getElementType(), vector->getNumElements(), path, offset,
                      members);
  const RecordDecl *record = type->getAsRecordDecl();
  return record && flattenRecord(context, *record, path, offset, members);
}

/// The first extent counts points, and the product of the others fields.
std::string declaredSize(const ASTContext &context, QualType type) {
  std::string size;
  for (unsigned depth = 0; const ArrayType *array = context.getAsArrayType(type); ++depth) {
    llvm::raw_string_ostream out(size);
    out << (depth == 0 ? "(" : depth == 1 ? ",(" : "*(");
    const auto *variable = dyn_cast<VariableArrayType>(array);
    if (const auto *constant = dyn_cast<ConstantArrayType>(array))
      out << constant->getZExtSize();
    else if (variable && variable->getSizeExpr())
      variable->getSizeExpr()->printPretty(out, nullptr, context.getPrintingPolicy());
    else
      return {};
    out << ")";
    type = array->getElementType();
  }
  return size;
}

std::string spellingOf(const ASTContext &context, QualType type) {
  if (!context.getLangOpts().CPlusPlus)
    // It converts to any pointer, also to one whose type depends on other parameters.
    return type->isPointerType() ? "void *" : type.getUnqualifiedType().getAsString();
  PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  const std::string text = type.getCanonicalType().getUnqualifiedType().getAsString(policy);
  // No name can simply follow `double (*)[5]`.
  return text.find('(') != std::string::npos ? "__typeof__(" + text + ")" : text;
}

/// False if it is not made of numbers.
bool describeType(const ASTContext &context, QualType type, Parameter &parameter) {
  parameter.written = type.getUnqualifiedType().getAsString(context.getPrintingPolicy());
  QualType element = type;
  if (type->isLValueReferenceType() && type->getPointeeType().isConstQualified() &&
      !type->getPointeeType()->isArrayType()) {
    element = type = type->getPointeeType();
  } else if ((type->isPointerType() || type->isLValueReferenceType()) &&
             parameter.passing != Parameter::Result) {
    parameter.passing = type->isPointerType() ? Parameter::Pointer : Parameter::Reference;
    element = context.getBaseElementType(type->getPointeeType());
    parameter.isConst = element.isConstQualified();
    if (parameter.passing == Parameter::Reference)
      parameter.declaredSize = type->getPointeeType()->isArrayType()
                                   ? declaredSize(context, type->getPointeeType())
                                   : "1";
    type = context.getPointerType(type->getPointeeType());
  }
  parameter.spelling = spellingOf(context, type);
  if (!flatten(context, element, "", 0, parameter.members))
    return false;
  parameter.elementBytes = context.getTypeSizeInChars(element).getQuantity();
  return true;
}

std::string placeOf(const Decl &declaration) {
  const PresumedLoc place =
      declaration.getASTContext().getSourceManager().getPresumedLoc(declaration.getLocation());
  return llvm::sys::path::filename(place.getFilename()).str() + ":" +
         std::to_string(place.getLine());
}

} // namespace

std::vector<Parameter> parametersOf(const FunctionDecl &function,
                                    std::vector<std::string> &problems) {
  const ASTContext &context = function.getASTContext();
  std::vector<Parameter> parameters;
  const auto add = [&](Parameter parameter, QualType type) {
    if (!describeType(context, type, parameter))
      problems.push_back(parameter.place + ": " + parameter.name + " is '" + parameter.written +
                         "', and only integers, float, double, structs of them and pointers to "
                         "these can be made up or compared; --name a wrapper that takes such");
    parameters.push_back(std::move(parameter));
  };
  for (const ParmVarDecl *declared : function.parameters()) {
    Parameter parameter;
    parameter.name = declared->getName().empty() ? "arg" + std::to_string(parameters.size() + 1)
                                                 : declared->getName().str();
    parameter.place = placeOf(*declared);
    parameter.declaredSize = declaredSize(context, declared->getOriginalType());
    add(std::move(parameter), declared->getType());
  }
  if (!function.getReturnType()->isVoidType())
    add({Parameter::Result, "the result", placeOf(function), {}, {}}, function.getReturnType());
  return parameters;
}

} // namespace pragmeter::kernel
