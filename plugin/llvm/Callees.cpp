#include "plugin/llvm/Callees.h"

#include "sites/precision/MathNames.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

const Function *calleeOf(const CallBase &call) {
  return dyn_cast<Function>(call.getCalledOperand());
}

StringRef nameOf(const CallBase &call) {
  const Function *callee = calleeOf(call);
  return callee ? callee->getName() : "";
}

bool startsWithAny(StringRef name, std::initializer_list<StringRef> prefixes) {
  return any_of(prefixes, [&](StringRef prefix) { return name.starts_with(prefix); });
}

/// The services of languages and of OpenMP, which do none of the program's work.
bool isService(StringRef name) {
  return startsWithAny(name, {"pragmeter_", "__kmpc_", "omp_get_", "omp_set_", "omp_unset_",
                              "__cxa_", "_Unwind_", "_Znw", "_Zna", "_Zdl", "_Zda", "__errno_",
                              "__stack_chk", "__asan_", "__ubsan_", "__clang_call_terminate"}) ||
         is_contained<StringRef>({"malloc", "aligned_alloc", "posix_memalign", "free", "exit",
                                  "longjmp", "siglongjmp", "__longjmp_chk", "_setjmp",
                                  "__sigsetjmp", "clock_gettime", "gettimeofday"},
                                 name);
}

bool isOpen(const CallBase &call) {
  return isa<IntrinsicInst>(call) || call.isInlineAsm() || !mathNameOf(call).empty() ||
         memoryCallOf(call) != MemoryCall::None;
}

} // namespace

bool isPragmeterCall(const CallBase &call) { return nameOf(call).starts_with("pragmeter_"); }

bool assignsFortranArray(const CallBase &call) {
  return call.arg_size() >= 2 &&
         is_contained<StringRef>({"_FortranAAssign", "_FortranAAssignTemporary"}, nameOf(call));
}

bool startsRegion(const CallBase &call) {
  return startsWithAny(nameOf(call), {"pragmeter_start", "pragmeter_f_start"});
}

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
  if (is_contained<StringRef>({"__muldc3", "__mulsc3", "__divdc3", "__divsc3"}, name))
    return "cpow"; // Complex arithmetic in the compiler's library costs as much.
  if (name.starts_with("_ZGV"))
    name = name.drop_front().split('_').second;
  if (isMath(name))
    return name;
  return (name.consume_back("f") || name.consume_back("l")) && isMath(name) ? name : "";
}

MemoryCall memoryCallOf(const CallBase &call) {
  const StringRef name = call.arg_size() >= 3 && calleeOf(call) &&
                                 calleeOf(call)->isDeclaration() &&
                                 call.getArgOperand(2)->getType()->isIntegerTy()
                             ? nameOf(call)
                             : "";
  if (isa<MemTransferInst>(call) ||
      is_contained<StringRef>({"memcpy", "memmove", "__memcpy_chk", "__memmove_chk"}, name))
    return MemoryCall::Copies;
  return isa<MemSetInst>(call) || name == "memset" || name == "__memset_chk" ? MemoryCall::Sets
                                                                             : MemoryCall::None;
}

uint64_t tokenFor(StringRef symbol) {
  // The versions of one function differ after a dot. The top bit keeps a token from being an
  // address.
  return xxh3_64bits(symbol.split('.').first) | uint64_t{1} << 63;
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
         !(callee && isCounted(*callee) && callee->hasExactDefinition());
}

} // namespace pragmeter::work
