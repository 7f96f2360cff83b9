#include "plugin/llvm/Copies.h"

#include "plugin/llvm/Callees.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

Place placeOf(const Instruction &instruction) {
  return work::placeOf(instruction.getDebugLoc().get());
}

/// From malloc or on the stack, and more than a little.
bool isLargeAllocation(const Instruction &memory) {
  if (const auto *local = dyn_cast<AllocaInst>(&memory)) {
    const std::optional<TypeSize> size = local->getAllocationSize(memory.getDataLayout());
    return !size || size->getKnownMinValue() > smallTemporary;
  }
  const auto *call = dyn_cast<CallBase>(&memory);
  if (!call || nameOf(*call) != "malloc")
    return false;
  const auto *size = dyn_cast<ConstantInt>(call->getArgOperand(0));
  return !size || size->getZExtValue() > smallTemporary;
}

/// Whether the statement that allocated the memory also frees it here, or uses it under no name.
bool showsTemporary(const Instruction &user, const Instruction &memory) {
  const auto *call = dyn_cast<CallBase>(&user);
  return user.getDebugLoc() == memory.getDebugLoc() && isLargeAllocation(memory) &&
         (call ? nameOf(*call) == "free"
               : isOneOf(aliasTypeOf(user), {"allocated data", "allocated data/"}));
}

class Survey {
public:
  Survey(const Function &function, ArrayNames &names) : names(names) {
    for (const BasicBlock &block : function)
      for (const Instruction &instruction : block)
        if (const Value *address = getLoadStorePointerOperand(&instruction))
          note(address, instruction);
        else if (const auto *call = dyn_cast<CallBase>(&instruction); call && call->arg_size() == 1)
          note(call->getArgOperand(0), instruction);
    for (const BasicBlock &block : function) {
      readHere.clear();
      for (const Instruction &instruction : block)
        add(instruction);
    }
  }

  std::map<Place, CopyingStatement> statements;

private:
  void note(const Value *address, const Instruction &user) {
    if (const auto *memory = dyn_cast<Instruction>(getUnderlyingObject(address, 0));
        memory && showsTemporary(user, *memory))
      statements[places[memory] = placeOf(user)].temporaries[memory];
  }

  /// Null too where an inlined procedure uses it.
  Temporary *temporaryAt(const Value *address, const Instruction &access) {
    const Value *memory = getUnderlyingObject(address, 0);
    const auto found = places.find(memory);
    if (found == places.end())
      return nullptr;
    CopyingStatement &statement = statements[found->second];
    if (placeOf(access).line == found->second.line)
      return &statement.temporaries[memory];
    statement.callsProcedure |= access.getDebugLoc() && access.getDebugLoc().getInlinedAt();
    return nullptr;
  }

  void add(const Instruction &instruction) {
    if (const auto *load = dyn_cast<LoadInst>(&instruction)) {
      if (Temporary *source = temporaryAt(load->getPointerOperand(), instruction)) {
        source->isRead = true;
        readHere.insert(source);
      }
    } else if (const auto *store = dyn_cast<StoreInst>(&instruction)) {
      if (Temporary *target = temporaryAt(store->getPointerOperand(), instruction)) {
        target->isWritten = true;
        target->accumulates |= readHere.contains(target);
      }
      if (const auto *from = dyn_cast<LoadInst>(store->getValueOperand()))
        addMove(*store, store->getPointerOperand(), *from, from->getPointerOperand());
    } else if (const auto *copy = dyn_cast<MemTransferInst>(&instruction)) {
      addMove(*copy, copy->getDest(), *copy, copy->getSource());
    } else if (const auto *call = dyn_cast<CallBase>(&instruction)) {
      addCall(*call);
    }
  }

  void addMove(const Instruction &store, const Value *to, const Instruction &load,
               const Value *from) {
    Temporary *target = temporaryAt(to, store), *source = temporaryAt(from, load);
    if (target)
      target->isWritten = true;
    if (source)
      source->isRead = true;
    if (target && !source)
      target->filledFrom = names.of(load, from).name;
    if (source && !target)
      source->drainedTo = names.of(store, to).name;
  }

  void addCall(const CallBase &call) {
    StringRef name = nameOf(call);
    if (!name.consume_front("_FortranA")) {
      if (!isa<IntrinsicInst>(call) && !isService(name) && mathNameOf(call).empty())
        statements[placeOf(call)].callsProcedure = true;
    } else if (assignsFortranArray(call)) {
      for (auto &[memory, temporary] : statements[placeOf(call)].temporaries)
        temporary.isRead = true;
    } else if (startsWithAny(name, {"Cshift", "Eoshift", "Pack", "Reshape", "Spread", "Transpose",
                                    "Unpack"})) {
      // The runtime allocates the result.
      statements[placeOf(call)].temporaries[&call].isWritten = true;
    }
  }

  ArrayNames &names;
  DenseMap<const Value *, Place> places; ///< Of the temporaries' statements.
  SmallPtrSet<const Temporary *, 4> readHere;
};

} // namespace

std::map<Place, Copy> copiesIn(const Function &function, ArrayNames &names) {
  std::map<Place, Copy> copies;
  for (const Survey survey(function, names); const auto &[place, statement] : survey.statements)
    if (const std::optional<Copy> copy = copyIn(statement, place); copy && place.line)
      copies.emplace(place, *copy);
  return copies;
}

} // namespace pragmeter::work
