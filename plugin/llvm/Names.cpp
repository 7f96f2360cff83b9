#include "plugin/llvm/Names.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

/// The variable in one of Flang's symbols, as in _QMmoduleFprocedureEname. Its own have a dot.
std::string variableIn(StringRef symbol) {
  const size_t last = symbol.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ.");
  return symbol.starts_with("_Q") && symbol[last] == 'E' ? symbol.substr(last + 1).str() : "";
}

const DIDerivedType *componentAt(const DIType *type, uint64_t offset) {
  const auto *structure = dyn_cast_or_null<DICompositeType>(type);
  const DIDerivedType *found = nullptr;
  if (structure && structure->getTag() == dwarf::DW_TAG_structure_type)
    for (const DINode *element : structure->getElements())
      if (const auto *member = dyn_cast<DIDerivedType>(element);
          member && member->getOffsetInBits() <= 8 * offset)
        found = member;
  return found;
}

uint64_t structureBytesIn(const DIType *type) {
  const auto *array = dyn_cast_or_null<DICompositeType>(type);
  const DIType *element = array ? array->getBaseType() : nullptr;
  return componentAt(element, 0) ? element->getSizeInBits() / 8 : 0;
}

} // namespace

Place placeOf(const DILocation *at) {
  if (!at)
    return {};
  // Clang splits an absolute path where it parts from the working directory.
  const DICompileUnit *unit = at->getScope()->getSubprogram()->getUnit();
  const bool isSplit = unit && unit->getDirectory() != at->getDirectory() &&
                       sys::path::is_relative(at->getFilename());
  return {(isSplit ? at->getDirectory().str() + '/' : "") + at->getFilename().str(), at->getLine()};
}

bool isFortran(const Function &function) {
  const DISubprogram *described = function.getSubprogram();
  return described && described->getUnit() && described->getUnit()->getProducer().contains("flang");
}

StringRef aliasTypeOf(const Instruction &access) {
  const MDNode *tag = access.getMetadata(LLVMContext::MD_tbaa);
  const auto *type = tag ? dyn_cast<MDNode>(tag->getOperand(0)) : nullptr;
  const auto *name = type ? dyn_cast<MDString>(type->getOperand(0)) : nullptr;
  return name ? name->getString() : "";
}

ArrayNames::Object ArrayNames::variableAt(const Value *address) {
  if (const auto *global = dyn_cast<GlobalVariable>(address)) {
    SmallVector<DIGlobalVariableExpression *, 1> described;
    global->getDebugInfo(described);
    return {variableIn(global->getName()),
            described.empty() ? nullptr : described[0]->getVariable()->getType()};
  }
  if (!variables) {
    variables.emplace();
    for (const Instruction &instruction : instructions(function))
      for (const DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange())) {
        const DILocalVariable *variable = record.getVariable();
        const auto part = record.getExpression()->getFragmentInfo();
        if (record.getNumVariableLocationOps() == 1 && !variable->isArtificial() &&
            !variable->getName().starts_with("_") && !variable->getName().contains('.'))
          variables->try_emplace(record.getVariableLocationOp(0),
                                 Object{variable->getName().str(), variable->getType(),
                                        part ? part->OffsetInBits / 8 : 0});
      }
  }
  return variables->lookup(address);
}

ArrayNames::Object ArrayNames::objectAt(const Value *address, unsigned depth) {
  constexpr unsigned deepest = 4;
  APInt offset(function.getDataLayout().getIndexTypeSizeInBits(address->getType()), 0);
  const Value *start =
      address->stripAndAccumulateConstantOffsets(function.getDataLayout(), offset, true);
  const Value *base = getUnderlyingObject(start, 0);
  const auto *load = dyn_cast<LoadInst>(base);
  Object object =
      load && depth < deepest ? objectAt(load->getPointerOperand(), depth + 1) : Object();
  if (object.name.empty())
    object = variableAt(base);
  if (const auto *pointer = dyn_cast_or_null<DIDerivedType>(object.type); pointer && load)
    object.type = pointer->getBaseType();
  if (base != start || offset.isNegative())
    return {object.name, nullptr, 0, structureBytesIn(object.type)};
  object.offset += offset.getZExtValue();
  while (const DIDerivedType *component = componentAt(object.type, object.offset))
    object = {object.name + '%' + component->getName().str(), component->getBaseType(),
              object.offset - component->getOffsetInBits() / 8};
  return object;
}

NamedPlace ArrayNames::of(const Instruction &access, const Value *address) {
  const DILocation *at = access.getDebugLoc().get();
  if (isFortran(function)) {
    const std::string name = objectAt(address, 0).name;
    return {placeOf(at), name.empty() ? variableIn(aliasTypeOf(access).rsplit('/').second) : name};
  }
  const auto nameAt = [&](const DILocation &position) {
    return fromClang.find({sys::path::filename(position.getFilename()).str(), position.getLine(),
                           position.getColumn()});
  };
  if (!at)
    return {};
  // An access in an accessor, or in the C++ library, is told by the call.
  while (at->getInlinedAt() && (nameAt(*at->getInlinedAt()) != fromClang.end() ||
                                at->getFilename().contains("include/c++")))
    at = at->getInlinedAt();
  const auto found = nameAt(*at);
  return {placeOf(at), found == fromClang.end() ? "" : found->second};
}

uint64_t ArrayNames::structureBytesAt(const Value *address) {
  return isFortran(function) ? objectAt(address, 0).structureBytes : 0;
}

std::string ArrayNames::ofDescriptor(const Value *descriptor) {
  for (const User *user : descriptor->users()) {
    if (const auto *copy = dyn_cast<MemTransferInst>(user); copy && copy->getDest() == descriptor)
      return objectAt(copy->getSource(), 0).name;
    if (const auto *store = dyn_cast<StoreInst>(user);
        store && store->getPointerOperand() == descriptor &&
        store->getValueOperand()->getType()->isPointerTy())
      return objectAt(store->getValueOperand(), 0).name;
  }
  return "";
}

} // namespace pragmeter::work
