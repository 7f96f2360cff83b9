// <pragmeter/abi.h> as AST declarations, and the inline helpers that close a region.
#pragma once

#include "plugin/clang/Builder.h"
#include "sites/bind/Site.h"

namespace clang {
class CompilerInstance;
}

namespace pragmeter {

class RuntimeInterface {
public:
  RuntimeInterface(clang::CompilerInstance &compiler, clang::SourceLocation location,
                   bool precompiles);

  /// An object of static storage that describes `site`.
  clang::Expr *descriptor(const Builder &build, const Site &site) const;

  /// Code is generated before the end of the file settles whether a site is kept. So it tests this
  /// static variable, which settle() defines, and which the optimiser then takes for a constant.
  clang::VarDecl *verdictOn(const Site &site);
  void settle(const Site &site, bool isKept) const;

  /// Where the calling function's return address is stored.
  clang::Expr *frameAddress(const Builder &build) const;

  /// Adds the static constructor that tells the runtime that this program uses CUDA.
  void announceCuda() const;

  /// An open region's state, on the stack.
  struct Frame {
    clang::QualType type;
    clang::FieldDecl *token;
    clang::FieldDecl *iterations;
  } frame;

  clang::FieldDecl *siteOff;

  clang::FunctionDecl *start, *workBegin, *startWithWork, *addWork;
  clang::FunctionDecl *threadNumber, *isConstantEvaluated;
  /// Each takes a frame's address, and does nothing if its token is null.
  clang::FunctionDecl *leave, *leaveLoop, *leaveTeamLoop;

private:
  clang::FunctionDecl *function(llvm::StringRef name, clang::QualType result,
                                llvm::ArrayRef<clang::QualType> parameters,
                                clang::StorageClass storage) const;
  clang::FunctionDecl *external(llvm::StringRef name, clang::QualType result,
                                llvm::ArrayRef<clang::QualType> parameters) const;
  clang::FunctionDecl *closer(const std::string &name, llvm::StringRef callee,
                              bool withIterations) const;

  clang::CompilerInstance &compiler;
  const Builder build;
  const std::string buildRecord;
  clang::QualType siteType;
  clang::FunctionDecl *returnAddressSlot = nullptr;
  llvm::DenseMap<const Pragma *, clang::VarDecl *> verdicts;
};

} // namespace pragmeter
