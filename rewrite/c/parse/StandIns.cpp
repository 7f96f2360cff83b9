#include "rewrite/c/parse/StandIns.h"

#include "sites/read/Heads.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/StmtOpenACC.h>
#include <clang/AST/StmtOpenMP.h>
#include <clang/Basic/SourceManager.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Clang's own way to make one wants all that code generation needs, so this starts from the shell
/// that reading a precompiled file would fill.
template <class Directive, class... Sizes>
Directive *filled(const ASTContext &context, SourceRange range, Stmt *body, Sizes... sizes) {
  Directive *made = Directive::CreateEmpty(context, sizes..., Stmt::EmptyShell());
  made->setLocStart(range.getBegin());
  made->setLocEnd(range.getEnd());
  for (Stmt *&associated : made->children())
    associated = body;
  return made;
}

/// Any reason to keep a counter and inner regions out of the nest is given as `ordered(n)`.
template <class Directive>
Stmt *filledLoop(const ASTContext &context, SourceRange range, Stmt *body, unsigned depth,
                 Expr *ordered) {
  auto *made = filled<Directive>(context, range, body, ordered ? 1u : 0u, depth);
  if (ordered)
    const_cast<OMPClause *&>(made->clauses().front()) =
        OMPOrderedClause::Create(context, ordered, 0, range.getBegin(), {}, range.getEnd());
  return made;
}

SourceRange rangeOf(const ParallelDirective &directive) {
  return {directive.tokens.front().getLocation(), directive.tokens.back().getLocation()};
}

} // namespace

ParallelDirective::ParallelDirective(ArrayRef<Token> tokens) : tokens(tokens) {
  for (const Token &token : tokens)
    reader.see(token);
}

bool ParallelDirective::takesStatement() const {
  return reader.expects() != Preceding::Expects::AnyStatement ||
         (says("metadirective") && !says("end"));
}

const Token *ParallelDirective::argumentOf(StringRef clause) const {
  for (size_t index = 0; index + 2 < tokens.size(); ++index)
    if (isWord(tokens[index], clause) && tokens[index + 1].is(tok::l_paren))
      return &tokens[index + 2];
  return nullptr;
}

Expr *StandIns::expression(SourceRange range, ArrayRef<Expr *> parts) const {
  return RecoveryExpr::Create(context, context.IntTy, range.getBegin(), range.getEnd(), parts);
}

Expr *StandIns::zero(SourceLocation location) const {
  return IntegerLiteral::Create(context, llvm::APInt(context.getIntWidth(context.IntTy), 0),
                                context.IntTy, location);
}

Expr *StandIns::call(FunctionDecl &callee, SourceLocation name, Expr *arguments) const {
  auto *named =
      new (context) DeclRefExpr(context, &callee, false, callee.getType(), VK_LValue, name);
  return CallExpr::Create(context, named, arguments, callee.getCallResultType(), VK_PRValue,
                          arguments->getEndLoc(), {});
}

Expr *StandIns::holding(Stmt *statement) const {
  const SourceRange range = statement->getSourceRange();
  auto *block = dyn_cast<CompoundStmt>(statement);
  if (!block)
    block = CompoundStmt::Create(context, statement, {}, range.getBegin(), range.getEnd());
  return new (context) StmtExpr(block, context.IntTy, range.getBegin(), range.getEnd(), 0);
}

Stmt *StandIns::statement(Expr *value) const {
  const SourceRange range = value->getSourceRange();
  VarDecl *variable = VarDecl::Create(context, &function, range.getBegin(), range.getBegin(),
                                      nullptr, context.IntTy, nullptr, SC_None);
  variable->setInit(value);
  return new (context) DeclStmt(DeclGroupRef(variable), range.getBegin(), range.getEnd());
}

Stmt *StandIns::otherFunction(SourceLocation start, SourceRange range) const {
  RecordDecl *local = RecordDecl::Create(context, TagTypeKind::Struct, &function, range.getBegin(),
                                         range.getBegin(), nullptr);
  local->setBraceRange(range);
  return new (context) DeclStmt(DeclGroupRef(local), start, range.getEnd());
}

FunctionDecl *StandIns::nestedFunction(SourceLocation start, const Token &name) const {
  const std::string scoped =
      function.getNameAsString() + "::" + name.getIdentifierInfo()->getName().str();
  return FunctionDecl::Create(context, context.getTranslationUnitDecl(), start, name.getLocation(),
                              &context.Idents.get(scoped),
                              context.getFunctionType(context.IntTy, {}, {}), nullptr, SC_Static);
}

Stmt *StandIns::construct(const ParallelDirective &directive, Stmt *body, bool cancels) const {
  Stmt *made = directive.tokens.front().is(tok::annot_pragma_openacc)
                   ? openACC(directive, body)
                   : openMP(directive, body, cancels);
  return made ? made : expression(rangeOf(directive), {});
}

Stmt *StandIns::unknownConstruct(SourceRange range, Stmt *body) const {
  if (isa<ForStmt, CXXForRangeStmt>(body))
    return filledLoop<OMPSimdDirective>(context, range, body, 1, expression(range, {}));
  return filled<OMPParallelDirective>(context, range, body, 0u);
}

Stmt *StandIns::openMP(const ParallelDirective &directive, Stmt *body, bool cancels) const {
  const SourceRange range = rangeOf(directive);
  const auto says = [&](StringRef word) { return directive.says(word); };
  const bool isTarget = isWord(directive.tokens[1], "target");
  if (isTarget && says("enter"))
    return filled<OMPTargetEnterDataDirective>(context, range, body, 0u);
  if (isTarget && says("exit"))
    return filled<OMPTargetExitDataDirective>(context, range, body, 0u);
  if (isTarget && says("update"))
    return filled<OMPTargetUpdateDirective>(context, range, body, 0u);
  if (says("scan"))
    return filled<OMPScanDirective>(context, range, body, 0u);
  if (says("taskwait") || says("taskyield"))
    return filled<OMPTaskwaitDirective>(context, range, body, 0u);
  if (!body)
    return nullptr;
  if (isTarget && says("data"))
    return filled<OMPTargetDataDirective>(context, range, body, 0u);
  if (says("metadirective"))
    return unknownConstruct(range, body);
  if (says("atomic") || says("dispatch"))
    return filled<OMPAtomicDirective>(context, range, body, 0u);
  if (says("sections") && says("parallel"))
    return filled<OMPParallelSectionsDirective>(context, range, body, 0u);
  if (says("sections"))
    return filled<OMPSectionsDirective>(context, range, body, 0u);
  if (directive.takesLoop())
    return openMPLoop(directive, body, cancels);
  if (isTarget)
    return filled<OMPTargetDirective>(context, range, body, 0u);
  if (says("section"))
    return filled<OMPSectionDirective>(context, range, body);
  if (says("single") || says("scope"))
    return filled<OMPSingleDirective>(context, range, body, 0u);
  if (!says("task"))
    return filled<OMPParallelDirective>(context, range, body, 0u);
  auto *task = filled<OMPTaskDirective>(context, range, body, says("untied") ? 1u : 0u);
  if (says("untied"))
    const_cast<OMPClause *&>(task->clauses().front()) = new (context) OMPUntiedClause();
  return task;
}

Stmt *StandIns::openMPLoop(const ParallelDirective &directive, Stmt *body, bool cancels) const {
  const SourceRange range = rangeOf(directive);
  const auto says = [&](StringRef word) { return directive.says(word); };
  unsigned depth = 1;
  bool isClosed = cancels || says("ordered") || says("nogroup") ||
                  llvm::any_of(directive.tokens, [](auto &word) { return isWord(word, "inscan"); });
  if (const Token *count = directive.argumentOf("collapse"))
    isClosed |= count->isNot(tok::numeric_constant) || count[1].isNot(tok::r_paren) ||
                StringRef(context.getSourceManager().getCharacterData(count->getLocation()),
                          count->getLength())
                    .getAsInteger(0, depth);
  Expr *ordered = isClosed ? expression(range, {}) : nullptr;

  const bool vectorises = says("simd") || says("loop");
  if (says("target"))
    return filledLoop<OMPTargetParallelForDirective>(context, range, body, depth, ordered);
  if (says("parallel") || says("teams") || says("taskloop"))
    return vectorises
               ? filledLoop<OMPParallelForSimdDirective>(context, range, body, depth, ordered)
               : filledLoop<OMPParallelForDirective>(context, range, body, depth, ordered);
  if (says("for") || says("loop"))
    return vectorises ? filledLoop<OMPForSimdDirective>(context, range, body, depth, ordered)
                      : filledLoop<OMPForDirective>(context, range, body, depth, ordered);
  if (says("simd"))
    return filledLoop<OMPSimdDirective>(context, range, body, depth, ordered);
  if (says("distribute"))
    return filledLoop<OMPDistributeDirective>(context, range, body, depth, ordered);
  return unknownConstruct(range, body);
}

Stmt *StandIns::openACC(const ParallelDirective &directive, Stmt *body) const {
  using Kind = OpenACCDirectiveKind;
  const SourceLocation start = rangeOf(directive).getBegin(), end = rangeOf(directive).getEnd();
  const auto is = [&](StringRef word) { return isWord(directive.tokens[1], word); };
  if (is("enter"))
    return OpenACCEnterDataConstruct::Create(context, start, start, end, {});
  if (is("exit"))
    return OpenACCExitDataConstruct::Create(context, start, start, end, {});
  if (is("update"))
    return OpenACCUpdateConstruct::Create(context, start, start, end, {});
  if (!body)
    return nullptr;
  if (is("data"))
    return OpenACCDataConstruct::Create(context, start, start, end, {}, body);
  if (is("host_data"))
    return OpenACCHostDataConstruct::Create(context, start, start, end, {}, body);
  if (is("atomic"))
    return OpenACCAtomicConstruct::Create(context, start, start, OpenACCAtomicKind::None, end, {},
                                          body);
  if (is("loop"))
    return OpenACCLoopConstruct::Create(context, Kind::Invalid, start, start, end, {}, body);
  if (directive.takesLoop())
    return OpenACCCombinedConstruct::Create(context,
                                            is("kernels")  ? Kind::KernelsLoop
                                            : is("serial") ? Kind::SerialLoop
                                                           : Kind::ParallelLoop,
                                            start, start, end, {}, body);
  return OpenACCComputeConstruct::Create(context,
                                         is("kernels")  ? Kind::Kernels
                                         : is("serial") ? Kind::Serial
                                                        : Kind::Parallel,
                                         start, start, end, {}, body);
}

} // namespace pragmeter
