// The jumps of one function, listed once so that each region looks only at its own.
#pragma once

#include "sites/bind/Outline.h"

#include <map>

namespace pragmeter {

bool isSetjmp(const clang::Stmt *node);

class JumpTable {
public:
  struct Jump {
    clang::Stmt *from;
    clang::Stmt *to; ///< A label, or the loop or switch that a break or continue belongs to.
  };

  explicit JumpTable(const Outline &outline);

  /// The jumps with just one end among `nodes`, in source order but with computed gotos last.
  std::vector<Jump> crossing(const llvm::DenseSet<const clang::Stmt *> &nodes) const;

  /// Whether a jump from elsewhere lands between `first` and the end of `block`. `first` is an
  /// item of the block, or the block itself.
  bool enters(const clang::CompoundStmt &block, const clang::Stmt &first) const;

  bool hasSetjmp = false;
  const clang::Stmt *namedJump = nullptr; ///< The first break or continue that names its loop.

private:
  void add(clang::Stmt *from, clang::Stmt *to);
  void addComputed(llvm::ArrayRef<clang::Stmt *> gotos, llvm::ArrayRef<clang::Stmt *> labels);
  const std::map<unsigned, unsigned> &earliestSourcesIn(const clang::CompoundStmt &block) const;

  const Outline &outline;
  std::vector<Jump> jumps;
  llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<size_t, 1>> byEnd;
  std::multimap<unsigned, unsigned> sources; ///< By target; both are numbers of the outline's.
  mutable std::map<const clang::CompoundStmt *, std::map<unsigned, unsigned>> earliestSources;
};

} // namespace pragmeter
