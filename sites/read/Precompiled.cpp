#include "sites/read/Precompiled.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

using namespace clang;

namespace pragmeter {
namespace {

constexpr llvm::StringLiteral holderName = "__pragmeter_pragmas";

// Each field is a literal, because Clang translates a literal's location when it loads one.
enum Field { VerbField, SkipField, FlagsField };
// FlagsField has Pragma::flags in its low half.
constexpr uint64_t carriesSkipBit = uint64_t(1) << 32;

/// The body, or the block in it if it is a coroutine's or a `try`.
CompoundStmt *outermostBlock(Stmt *body) {
  return dyn_cast<CompoundStmt>(isa<CompoundStmt>(body) ? body : *body->child_begin());
}

} // namespace

void storePragmas(FunctionDecl &pattern, ArrayRef<Pragma *> pragmas) {
  ASTContext &context = pattern.getASTContext();
  auto *holder = TypedefDecl::Create(context, &pattern, pattern.getLocation(),
                                     pattern.getLocation(), &context.Idents.get(holderName),
                                     context.getTrivialTypeSourceInfo(context.IntTy));
  holder->setImplicit();
  holder->addAttr(UnusedAttr::CreateImplicit(context));
  const auto field = [&](uint64_t value, SourceLocation location) -> Expr * {
    return IntegerLiteral::Create(context, llvm::APInt(64, value), context.UnsignedLongLongTy,
                                  location);
  };
  for (const Pragma *pragma : pragmas) {
    Expr *fields[] = {
        field(static_cast<uint64_t>(pragma->verb), pragma->location),
        field(pragma->skip, pragma->headEnd),
        field(pragma->flags | (pragma->carriesSkip ? carriesSkipBit : 0), pragma->lambda)};
    holder->addAttr(AnnotateAttr::CreateImplicit(context, pragma->name, fields, std::size(fields)));
  }

  // Of a function's declarations, a module keeps only those that its statements reach.
  Stmt *body = pattern.getBody();
  CompoundStmt *block = outermostBlock(body);
  const SourceLocation brace = block->getLBracLoc();
  SmallVector<Stmt *> statements{new (context) DeclStmt(DeclGroupRef(holder), brace, brace)};
  llvm::append_range(statements, block->body());
  Stmt *longer = CompoundStmt::Create(context, statements, block->getStoredFPFeaturesOrDefault(),
                                      brace, block->getRBracLoc());
  if (block == body)
    pattern.setBody(longer);
  else
    *body->child_begin() = longer;
}

void loadPragmas(const FunctionDecl &pattern, Pragmas &pragmas) {
  const CompoundStmt *block = pattern.getBody() ? outermostBlock(pattern.getBody()) : nullptr;
  const auto *first = block ? dyn_cast_or_null<DeclStmt>(block->body_front()) : nullptr;
  const auto *holder = first ? dyn_cast<TypedefDecl>(*first->decl_begin()) : nullptr;
  if (holder && holder->getName() == holderName) {
    for (const auto *stored : holder->specific_attrs<AnnotateAttr>()) {
      const auto field = [&](Field index) {
        return cast<IntegerLiteral>(stored->args_begin()[index]);
      };
      const uint64_t flags = field(FlagsField)->getValue().getZExtValue();
      pragmas.add({.verb = static_cast<Verb>(field(VerbField)->getValue().getZExtValue()),
                   .name = stored->getAnnotation().str(),
                   .flags = static_cast<uint32_t>(flags),
                   .skip = field(SkipField)->getValue().getZExtValue(),
                   .carriesSkip = (flags & carriesSkipBit) != 0,
                   .location = field(VerbField)->getLocation(),
                   .headEnd = field(SkipField)->getLocation(),
                   .lambda = field(FlagsField)->getLocation(),
                   .bound = true});
    }
  }
}

} // namespace pragmeter
