// What the source calls an array, and where it uses it.
#pragma once

#include "plugin/llvm/Pass.h"
#include "plugin/work/Strides.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

namespace pragmeter::work {

Place placeOf(const llvm::DILocation *at);
bool isFortran(const llvm::Function &function);

/// The name of the type that Flang or Clang has given an access for alias analysis, or empty.
llvm::StringRef aliasTypeOf(const llvm::Instruction &access);

/// Those of one function. Clang's come from its syntax tree, and Flang's from debug information,
/// which it makes whenever it keeps track of lines.
class ArrayNames {
public:
  ArrayNames(const llvm::Function &function, const NamesByPosition &fromClang)
      : function(function), fromClang(fromClang) {}

  NamedPlace of(const llvm::Instruction &access, const llvm::Value *address);
  /// That which a descriptor stands for, where Flang has just filled it in.
  std::string ofDescriptor(const llvm::Value *descriptor);
  /// Of the elements of the Fortran array that the address is in, if they are structures. Else 0.
  uint64_t structureBytesAt(const llvm::Value *address);

private:
  /// A variable, or a part of one.
  struct Object {
    std::string name;
    const llvm::DIType *type = nullptr;
    uint64_t offset = 0;
    uint64_t structureBytes = 0; ///< Where it is an element of an array of structures.
  };

  Object objectAt(const llvm::Value *address, unsigned depth);
  Object variableAt(const llvm::Value *address);

  const llvm::Function &function;
  const NamesByPosition &fromClang;
  std::optional<llvm::DenseMap<const llvm::Value *, Object>> variables;
};

} // namespace pragmeter::work
