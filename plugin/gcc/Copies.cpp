#include "plugin/gcc/Copies.h"

#include "plugin/gcc/Callees.h"
#include "plugin/gcc/Names.h"

namespace pragmeter::gcc {
namespace {

bool isTemporaryDescriptor(tree variable) {
  return DECL_P(variable) && DECL_NAME(variable) &&
         startsWithAny(IDENTIFIER_POINTER(DECL_NAME(variable)), {"atmp.", "__var_"});
}

/// Whether a descriptor that gets this pointer has memory of its own, and more than a little.
/// With a null pointer, a callee will allocate it.
bool isFreshMemory(tree pointer) {
  while (TREE_CODE(pointer) == SSA_NAME) {
    const gimple *source = SSA_NAME_DEF_STMT(pointer);
    if (!is_gimple_assign(source) || gimple_assign_load_p(source))
      return is_gimple_call(source);
    pointer = gimple_assign_rhs1(source);
  }
  if (TREE_CODE(pointer) != ADDR_EXPR)
    return integer_zerop(pointer);
  tree array = TREE_OPERAND(pointer, 0);
  return VAR_P(array) && DECL_ARTIFICIAL(array) && !TREE_READONLY(array) &&
         int_size_in_bytes(TREE_TYPE(array)) > smallTemporary;
}

class CopySurvey {
public:
  void add(basic_block block) {
    readHere.clear();
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (const auto *call = dyn_cast<gcall *>(gsi_stmt(at)))
        addCall(call);
      else if (tree operand = memoryOperandOf(gsi_stmt(at)))
        addAccess(gsi_stmt(at), operand);
  }

  std::map<Place, CopyingStatement> statements;

private:
  void addCall(const gcall *call) {
    const std::string_view symbol = symbolOf(call);
    if (packsArgument(symbol)) {
      const Array descriptor = pointeeOf(gimple_call_arg(call, 0));
      statements[placeOf(call)].temporaries[call].filledFrom =
          descriptor.name.empty() ? sections[descriptor.variable] : descriptor.name;
    } else if (memoryCallOf(call) == MemoryCall::Copies) {
      addMove(pointeeOf(gimple_call_arg(call, 0)), pointeeOf(gimple_call_arg(call, 1)));
    } else if (!isOpen(call) && !isService(symbol) && !startsWithAny(symbol, {"_gfortran_"})) {
      statements[placeOf(call)].callsProcedure = true;
    }
  }

  void addAccess(const gimple *statement, tree operand) {
    const bool stores = gimple_store_p(statement);
    tree value = gimple_assign_rhs1(statement);
    if (tree descriptor = descriptorWithData(operand); descriptor && stores) {
      if (isTemporaryDescriptor(descriptor) && isFreshMemory(value))
        temporaries[descriptor] = &statements[placeOf(statement)].temporaries[descriptor];
      else
        sections[descriptor] = pointeeOf(value).name;
    }
    if (!isElementOfArray(operand))
      return;
    const Array array = arrayOf(operand);
    if (Temporary *temporary = temporaryOf(array)) {
      (stores ? temporary->isWritten : temporary->isRead) = true;
      temporary->accumulates |= stores && readHere.count(temporary);
      if (!stores)
        readHere.insert(temporary);
    }
    if (TREE_CODE(value) == SSA_NAME && gimple_assign_load_p(SSA_NAME_DEF_STMT(value)))
      value = gimple_assign_rhs1(SSA_NAME_DEF_STMT(value));
    if (stores && isElementOfArray(value))
      addMove(array, arrayOf(value));
  }

  /// And no field of a descriptor.
  static bool isElementOfArray(tree operand) {
    tree base = REFERENCE_CLASS_P(operand) ? get_base_address(operand) : nullptr;
    return base && !isTemporaryDescriptor(base);
  }

  void addMove(const Array &to, const Array &from) {
    Temporary *target = temporaryOf(to), *source = temporaryOf(from);
    if (target)
      target->isWritten = true;
    if (source)
      source->isRead = true;
    if (target && !source)
      target->filledFrom = nameOf(from);
    if (source && !target)
      source->drainedTo = nameOf(to);
  }

  std::string nameOf(const Array &array) {
    return array.name.empty() && array.variable ? sections[array.variable] : array.name;
  }

  Temporary *temporaryOf(const Array &array) const {
    const auto found = temporaries.find(array.variable);
    return found == temporaries.end() ? nullptr : found->second;
  }

  std::map<tree, Temporary *> temporaries; ///< By their descriptors.
  std::map<tree, std::string> sections;    ///< The arrays that other descriptors stand for.
  std::set<const Temporary *> readHere;
};

} // namespace

std::map<Place, Copy> copiesIn(function *body) {
  CopySurvey survey;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) { survey.add(block); }
  std::map<Place, Copy> copies;
  for (const auto &[place, statement] : survey.statements)
    if (const std::optional<Copy> copy = copyIn(statement, place); copy && place.line)
      copies.emplace(place, *copy);
  return copies;
}

} // namespace pragmeter::gcc
