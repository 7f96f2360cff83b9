#include "plugin/gcc/Variables.h"

namespace pragmeter::gcc {
namespace {

bool startsWith(tree name, support::Choices prefixes) {
  return name && startsWithAny(IDENTIFIER_POINTER(name), prefixes);
}

bool isNamed(tree declaration, support::Choices prefixes) {
  return declaration && DECL_P(declaration) && startsWith(DECL_NAME(declaration), prefixes);
}

bool isTeamRecord(tree declaration) { return isNamed(declaration, {".omp_data_"}); }

} // namespace

bool isOurVariable(tree base) {
  return isNamed(base, {"pragmeter_", "__pragmeter_"}) ||
         startsWith(TYPE_IDENTIFIER(TREE_TYPE(base)), {"__pragmeter_"});
}

bool isBookkeeping(tree base) {
  if (isOurVariable(base) || isTeamRecord(base))
    return true;
  if (TREE_CODE(base) == MEM_REF)
    return pointsToBookkeeping(TREE_OPERAND(base, 0));
  if (!DECL_P(base) || is_global_var(base))
    return false;
  tree size = DECL_SIZE_UNIT(base);
  return (tree_fits_uhwi_p(size) && tree_to_uhwi(size) <= smallVariable) ||
         lookup_attribute("omp simd array", DECL_ATTRIBUTES(base));
}

bool pointsToBookkeeping(tree pointer) {
  if (TREE_CODE(pointer) == ADDR_EXPR) {
    tree base = get_base_address(TREE_OPERAND(pointer, 0));
    return base && isBookkeeping(base);
  }
  if (TREE_CODE(pointer) != SSA_NAME)
    return false;
  const gimple *source = SSA_NAME_DEF_STMT(pointer);
  if (!is_gimple_assign(source))
    return isTeamRecord(SSA_NAME_VAR(pointer));
  // One step is as far as the compiler's own code goes.
  tree from = gimple_assign_rhs1(source);
  if (TREE_CODE(from) == ADDR_EXPR)
    return pointsToBookkeeping(from);
  return gimple_assign_rhs_code(source) == POINTER_PLUS_EXPR && TREE_CODE(from) == SSA_NAME &&
         isTeamRecord(SSA_NAME_VAR(from));
}

} // namespace pragmeter::gcc
