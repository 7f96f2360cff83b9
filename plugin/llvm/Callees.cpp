#include "plugin/llvm/Callees.h"

#include "plugin/work/Symbols.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

const Function *calleeOf(const CallBase &call) {
  return dyn_cast<Function>(call.getCalledOperand());
}

bool isOpen(const CallBase &call) {
  return isa<IntrinsicInst>(call) || call.isInlineAsm() || !mathNameOf(call).empty() ||
         memoryCallOf(call) != MemoryCall::None;
}

} // namespace

StringRef nameOf(const CallBase &call) {
  const Function *callee = calleeOf(call);
  return callee ? callee->getName() : "";
}

bool isPragmeterCall(const CallBase &call) { return isOurs(nameOf(call)); }

bool assignsFortranArray(const CallBase &call) {
  return call.arg_size() >= 2 &&
         is_contained<StringRef>({"_FortranAAssign", "_FortranAAssignTemporary"}, nameOf(call));
}

bool copiesArgument(const CallBase &call) {
  return call.arg_size() >= 2 && (packsArgument(nameOf(call)) || unpacksArgument(nameOf(call)));
}

bool startsRegion(const CallBase &call) { return isStart(nameOf(call)); }

StringRef mathNameOf(const CallBase &call) {
  const Function *callee = calleeOf(call);
  if (!callee || !callee->isDeclarationForLinker())
    return "";
  StringRef name = callee->getName();
  if (name.consume_front("llvm.")) {
    name.consume_front("experimental.constrained.");
    name = name.split('.').first;
    return name == "fmuladd" ? "fma" : name == "frem" ? "fmod" : isMath(name) ? name : "";
  }
  return mathFunctionOf(name);
}

MemoryCall memoryCallOf(const CallBase &call) {
  const StringRef name = call.arg_size() >= 3 && calleeOf(call) &&
                                 calleeOf(call)->isDeclaration() &&
                                 call.getArgOperand(2)->getType()->isIntegerTy()
                             ? nameOf(call)
                             : "";
  return isa<MemTransferInst>(call) ? MemoryCall::Copies
         : isa<MemSetInst>(call)    ? MemoryCall::Sets
                                    : memoryFunctionOf(name);
}

Callees::Callees(Module &module) {
  for (const Function &function : module)
    if (!function.isDeclarationForLinker() && !function.hasFnAttribute(Attribute::Naked) &&
        !function.isPresplitCoroutine())
      counted.insert(&function);
  // A resolver, and what it calls, runs before thread-local variables can be reached.
  SmallVector<const Function *> early;
  for (const GlobalIFunc &indirect : module.ifuncs())
    early.push_back(indirect.getResolverFunction());
  while (!early.empty())
    if (const Function *function = early.pop_back_val(); counted.erase(function))
      for (const Instruction &instruction : instructions(*function))
        if (const auto *call = dyn_cast<CallBase>(&instruction))
          early.push_back(calleeOf(*call));

  for (const Function *function : counted)
    if (function->hasExactDefinition() && function->doesNotThrow() && !function->doesNotReturn())
      quiet.insert(function);
  SmallVector<const Function *> doubtful(quiet.begin(), quiet.end());
  while (!doubtful.empty()) {
    const Function *function = doubtful.pop_back_val();
    const auto observing = [this](const BasicBlock &block) {
      return any_of(block, [this](const Instruction &one) { return observes(one); });
    };
    if (!quiet.contains(function) || none_of(*function, observing))
      continue;
    quiet.erase(function);
    for (const User *user : function->users())
      if (const auto *call = dyn_cast<CallBase>(user))
        doubtful.push_back(call->getFunction());
  }
}

bool Callees::observes(const Instruction &instruction) const {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && (!isa<CallInst>(call) || call->doesNotReturn() ||
                  (!isOpen(*call) && !quiet.contains(calleeOf(*call))));
}

bool Callees::needsToken(const CallBase &call) const {
  const Function *callee = calleeOf(call);
  return !isOpen(call) && !isService(nameOf(call)) && !assignsFortranArray(call) &&
         !copiesArgument(call) && !(callee && isCounted(*callee) && callee->hasExactDefinition());
}

} // namespace pragmeter::work
