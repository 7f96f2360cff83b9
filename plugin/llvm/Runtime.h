// Emits the code that talks to the runtime, as <pragmeter/work.h> lays down.
#pragma once

#include "plugin/llvm/Cost.h"
#include "plugin/llvm/Findings.h"

#include <llvm/IR/IRBuilder.h>

namespace pragmeter::work {

/// A cost, and an i64 that says how often it was paid.
using Term = std::pair<const Cost *, llvm::Value *>;

class Runtime {
public:
  Runtime(llvm::Module &module, const Findings &findings);

  void add(llvm::IRBuilder<> &build, llvm::ArrayRef<Term> terms);
  void announceCallee(llvm::IRBuilder<> &build, llvm::Value *token);
  void countAssignment(llvm::CallBase &call);
  /// For a call of Flang's runtime that copies an array unseen.
  void countCopy(llvm::CallBase &call, unsigned finding);
  /// At the entry of a function that others can call.
  void claimCall(llvm::Function &function);
  /// Branches around the calls for findings. This changes the control flow, so it comes last.
  void guardSamples();
  void registerModule(bool beforeLinkTimeOptimisation);

private:
  llvm::Value *slot(llvm::IRBuilder<> &build, unsigned index);
  llvm::Value *addTo(llvm::IRBuilder<> &build, unsigned index, llvm::Value *amount);
  llvm::Constant *descriptorOf(unsigned finding);
  llvm::FunctionCallee function(llvm::StringRef name, llvm::Type *argument);

  llvm::Module &module;
  const Findings &findings;
  llvm::GlobalVariable *slots;
  std::map<unsigned, llvm::Constant *> descriptors;
  std::map<const llvm::GlobalObject *, llvm::SmallVector<uint64_t, 1>> aliasTokens;
  llvm::SmallVector<std::pair<llvm::CallInst *, llvm::Value *>> samples; ///< With their countdown.
};

} // namespace pragmeter::work
